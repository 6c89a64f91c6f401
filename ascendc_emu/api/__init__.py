"""The Python API. Its public names are those that `ascendc_emu` exports."""
