"""Hands the variable joinstick_settings to library/joinstick_settings.py.

As a task's argument, a password with braces would be changed in silence, or fail with an error that
quotes the inventory's lines in spite of no_log.
"""

import json
import re
from collections.abc import Mapping
from typing import Any

from ansible.errors import AnsibleError
from ansible.plugins.action import ActionBase
from ansible.template import is_trusted_as_template


def is_ambiguous(password: object) -> bool:
    """A template that is not plainly one, as "{{ vault_wifi_password }}" is."""
    if not (isinstance(password, str) and is_trusted_as_template(password)):
        return False
    return bool(re.search(r"\{[{%#]", password)) and not re.fullmatch(r"\{\{ .+ \}\}", password)


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        try:
            values = self._read((task_vars or {})["joinstick_settings"] or {})
        except ValueError as error:
            return {"changed": False, "faults": [str(error)]}
        arguments = {**self._task.args, "settings": json.dumps(values, default=str)}
        return dict(self._execute_module("joinstick_settings", module_args=arguments, task_vars=task_vars))

    def _read(self, given: object) -> dict[str, object]:
        if isinstance(given, str):
            given = self._evaluate("it", given)
        if not isinstance(given, Mapping):
            raise ValueError("it must be lines of `key: value`")
        for key, value in given.items():
            if str(key).endswith("password") and is_ambiguous(value):
                raise ValueError(f"{key} looks like a template. Write !unsafe before it")
        return {str(key): self._evaluate(key, value) for key, value in given.items()}

    def _evaluate(self, name: object, value: object) -> object:
        try:
            return self._templar.template(value)
        except AnsibleError:
            raise ValueError(
                f"{name} has a template that fails, or a vault that is locked. For plain text, write !unsafe"
            ) from None
