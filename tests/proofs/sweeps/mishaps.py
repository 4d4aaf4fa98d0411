"""Stand-ins for deciding a member, which a worker can import."""

import os
from pathlib import Path


def proved(family, member, timeout):
    return {"member": member, "verdict": "proved", "status": 0, "results": []}


def dying(family, member, timeout):
    """The process of member 2 dies once, and that of member 3 every time."""
    mark = Path(family.template.name).with_name("died")
    if member["m"] == 3 or (member["m"] == 2 and not mark.exists()):
        mark.touch()
        os._exit(1)
    return proved(family, member, timeout)
