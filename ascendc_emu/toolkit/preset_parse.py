"""Prints the variables of a CMakePresets.json as options of cmake. An msopgen project's `build.sh` runs the toolkit's copy."""

import json
import sys

if __name__ == "__main__":
    with open(sys.argv[1], "rb") as file:
        variables = json.load(file)["configurePresets"][0].get("cacheVariables", {})
    values = {name: each["value"] if isinstance(each, dict) else each for name, each in variables.items()}
    print(*(f"-D{name}={value}" for name, value in values.items()))
