"""Brings the page from one markup tree to the next.

The trees are compared in Python, where an unchanged cached node costs one comparison, and the page
is touched only where they differ. A library that morphs the DOM would walk every card at every tap.
"""

from typing import Any

from remi.screen.markup import Node, inner_html, to_html

Key = tuple[str, str, int]


def patch(element: Any, old: Node, new: Node) -> None:
    if old.attrs != new.attrs:
        _patch_attributes(element, old, new)
    if old.children and new.children:
        if old.children != new.children:
            _patch_children(element, old.children, new.children)
    elif old.children or new.children or old.text != new.text:
        element.innerHTML = inner_html(new)
        if new.tag == "textarea" and element.value != new.text:
            element.value = new.text


def _patch_attributes(element: Any, old: Node, new: Node) -> None:
    for name in old.attrs.keys() - new.attrs.keys():
        element.removeAttribute(name)
    for name, value in new.attrs.items():
        if old.attrs.get(name) != value:
            element.setAttribute(name, value)
            # Once a person has used a field, its attributes no longer steer it.
            if name == "selected":
                element.selected = True
            elif name == "value" and element.value != value:
                element.value = value


def _keys(nodes: tuple[Node, ...]) -> list[Key]:
    """A node is known by its id, or else by its tag, its purpose and how many such came before."""
    seen: dict[tuple[str, str], int] = {}
    keys = []
    for node in nodes:
        attrs = node.attrs
        name = (
            attrs.get("id")
            or attrs.get("data-action")
            or attrs.get("data-field")
            or attrs.get("class", "").split(" ")[0]
        )
        count = seen[node.tag, name] = seen.get((node.tag, name), -1) + 1
        keys.append((node.tag, name, count))
    return keys


def _patch_children(parent: Any, old: tuple[Node, ...], new: tuple[Node, ...]) -> None:
    live = parent.children
    order, wanted = _keys(old), _keys(new)
    before, kept = dict(zip(order, old, strict=True)), set(wanted)
    if kept.isdisjoint(order):
        parent.innerHTML = "".join(map(to_html, new))
        return
    for index in reversed(range(len(order))):
        if order[index] not in kept:
            live.item(index).remove()
            del order[index]
    for index, (key, node) in enumerate(zip(wanted, new, strict=True)):
        if key not in before:
            if index < len(order):
                live.item(index).insertAdjacentHTML("beforebegin", to_html(node))
            else:
                parent.insertAdjacentHTML("beforeend", to_html(node))
            order.insert(index, key)
            continue
        if order[index] != key:
            place = order.index(key)
            # `moveBefore` keeps the focus and lets the card slide; not every browser has it.
            move = parent.moveBefore if hasattr(parent, "moveBefore") else parent.insertBefore
            move(live.item(place), live.item(index))
            order.insert(index, order.pop(place))
        if before[key] is not node and before[key] != node:
            patch(live.item(index), before[key], node)
