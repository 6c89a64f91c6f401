# A GitHub Actions job for a project of kernels. Copy it to .github/workflows/.
name: kernels
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install tools/ascemu-*.whl
      - run: ascemu test -j 0 --junit reports/junit.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: reports
