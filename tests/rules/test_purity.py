import json
import subprocess
import sys

PROGRAM = """
import json, sys
touched = []

def watch(event, arguments):
    opens_data = event == "open" and not str(arguments[0]).endswith((".py", ".pyc"))
    if opens_data or event.startswith(("socket.", "subprocess.", "os.system")):
        touched.append([event, str(arguments)])

loaded = set(sys.modules)
sys.addaudithook(watch)
from tussle.rules import Encounter, EndRound, Grab, resolve
grabbed = resolve(Encounter(), Grab("ada", "bo"), combatants=[{"id": "ada"}, {"id": "bo"}])
resolve(grabbed.encounter, EndRound())
print(json.dumps({"touched": touched, "modules": sorted(set(sys.modules) - loaded)}))
"""


def test_the_rules_load_only_the_standard_library_and_open_nothing():
    output = subprocess.run([sys.executable, "-B", "-c", PROGRAM], capture_output=True, check=True).stdout
    report = json.loads(output)
    foreign = {name for name in report["modules"] if name.partition(".")[0] not in sys.stdlib_module_names}
    assert {name for name in foreign if not name.startswith("tussle.rules")} == {"tussle", "tussle.version"}
    assert report["touched"] == []
