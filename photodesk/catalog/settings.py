"""This module stores the settings that belong to one library, as JSON values."""

import json
from typing import Any

from photodesk.catalog.database import Database


def get(db: Database, name: str, default: Any = None) -> Any:
    found = db.execute("SELECT value FROM settings WHERE name = ?", [name]).fetchone()
    return json.loads(found[0]) if found else default


def put(db: Database, name: str, value: Any) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", [name, json.dumps(value)])
