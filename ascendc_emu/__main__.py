from ascendc_emu.cli.main import main

main()
