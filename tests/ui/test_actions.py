"""An action that is declared badly is refused at the start, and does not go missing from the menus."""

import pytest

from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.actions.table import ActionTable


def declared(*names):
    actions = ActionSet(list)
    for name in names:
        actions.add(name, name.title(), "", Scope.WINDOW, list.clear)
    return actions


@pytest.mark.parametrize(
    ("owners", "menu"), [(["a b"], "a"), (["a"], "a b"), (["a b"], "a b b"), (["a b", "b"], "a b")]
)
def test_each_action_has_one_owner_and_one_place(owners, menu):
    with pytest.raises(ValueError, match=r": b$"):
        ActionTable([declared(*names.split()) for names in owners], {"File": menu.split()}, {})
