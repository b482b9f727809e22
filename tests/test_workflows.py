import re

import yaml

from tests.support.builds import ROOT

# The first release of each action that runs on Node 24. GitHub has retired Node 20.
FIRST_ON_NODE_24 = {
    "checkout": 5,
    "setup-python": 6,
    "setup-java": 5,
    "setup-node": 5,
    "upload-artifact": 6,
    "upload-pages-artifact": 5,
    "deploy-pages": 5,
}


def test_a_workflow_runs_the_checks_on_pushes_and_pull_requests():
    workflow = yaml.load((ROOT / ".github/workflows/ci.yml").read_bytes(), yaml.BaseLoader)
    assert set(workflow["on"]) == {"push", "pull_request"}
    assert {"run": ".ci/run"} in workflow["jobs"]["ci"]["steps"]


def test_no_action_needs_a_retired_node():
    text = "".join(path.read_text("utf-8") for path in (ROOT / ".github/workflows").iterdir())
    used = re.findall(r"uses: actions/([\w-]+)@v(\d+)", text)
    assert len(used) == text.count("uses:") > 0
    assert [name for name, version in used if int(version) < FIRST_ON_NODE_24[name]] == []
