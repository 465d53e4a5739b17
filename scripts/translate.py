"""Print template.yaml as CloudFormation gets it. `sam validate` misses faults that only show there."""

import json
import sys

from samtranslator.translator.transform import transform
from samtranslator.yaml_helper import yaml_parse

with open(sys.argv[1]) as file:
    template = yaml_parse(file.read())
for resource in template["Resources"].values():
    for name in resource.get("Properties", {}).keys() & {"CodeUri", "ContentUri"}:
        resource["Properties"][name] = "s3://bucket/code.zip"
json.dump(transform(template, {}, None), sys.stdout, indent=1)
