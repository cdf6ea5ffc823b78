"""The pane with the source: its sentences, or one entity's facts as a table."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from factcheck.inspector.canvas import Canvas
from factcheck.records import Pointer, Source
from factcheck.sources import source_sentences
from factcheck.tables.check import Data
from factcheck.tables.entities import Entity
from factcheck.tables.facts import Fact, spaced
from factcheck.view.text import inert

_CHOSEN = "bold reverse"
_WIDEST_CELL = 36


class SourcePane(Canvas):
    """What a word rests on is marked with ▸, and is scrolled to."""

    source: Source = ""
    data: Data | None = None
    entity: Entity | None = None
    _pointers: Sequence[Pointer] = ()
    _sentence_lines: list[tuple[Pointer, Text]] | None = None

    @property
    def entities(self) -> list[Entity]:
        table = self.data.table if self.data else None
        return [one for one in (*table.entities, table.whole) if one.fields] if table else []

    def open(self, source: Source, data: Data | None) -> None:
        self.source, self.data = source, data
        self.entity, self._pointers, self._sentence_lines = (
            next(iter(self.entities), None),
            (),
            None,
        )
        self.scroll_home(animate=False, immediate=True)
        self.point_at(())

    def on_resize(self) -> None:
        self._sentence_lines = None
        self.point_at(self._pointers, self.entity)

    def point_at(self, pointers: Sequence[Pointer], entity: Entity | None = None) -> None:
        self._pointers = pointers
        if self.entity:
            self.entity = entity or self._owner(pointers) or self.entity
            self.border_title = Text(inert(entity_name(self.entity)))
            lines, marked = self._table(self.entity)
            self.show(len(lines), lines.__getitem__)
        else:
            self.border_title = "source"
            marked = self._show_sentences()
        if marked:
            self.reveal(marked[0], marked[-1] - marked[0] + 1)

    def _owner(self, pointers: Sequence[Pointer]) -> Entity | None:
        paths = [tuple(pointer.get("path", ())) for pointer in pointers[:1]]
        owners = [one for one in self.entities if any(fact.path in paths for fact in one.facts)]
        named = [one for one in self.entities if pointers and one.name == pointers[0].get("entity")]
        return next(iter(named + owners), None)

    def _show_sentences(self) -> list[int]:
        if self._sentence_lines is None:
            self._sentence_lines = [
                (sentence.pointer, line)
                for sentence in source_sentences(self.source)
                for line in Text(inert(sentence.text)).wrap(self.app.console, self.width - 2)
            ]
        lines = self._sentence_lines
        places = [(pointer.get("passage"), pointer.get("start")) for pointer in self._pointers]

        def is_marked(number: int, wanted: list = places) -> bool:
            return (lines[number][0].get("passage"), lines[number][0]["start"]) in wanted

        def line(number: int) -> Text:
            text = lines[number][1].plain
            return Text.assemble("▸ ", (text, _CHOSEN)) if is_marked(number) else Text(f"  {text}")

        self.show(len(lines), line)
        return [number for number in range(len(lines)) if is_marked(number, places[:1])]

    def _table(self, entity: Entity) -> tuple[list[Text], list[int]]:
        """Short cells stand in columns. With long ones, each fact has its own lines."""
        labels = self.data.profile.labels if self.data else {}
        names = [*(name for name in labels if name in entity.fields), *entity.fields]
        rows = [
            (fact, inert(labels.get(name) or self._label(fact, entity)), inert(str(fact.value)))
            for name in dict.fromkeys(names)
            for fact in entity.fields[name]
        ]
        paths = [tuple(pointer.get("path", ())) for pointer in self._pointers]
        width = max(cell_len(label + value) + 4 for _, label, value in rows)
        columns = max(1, self.width // width) if width <= _WIDEST_CELL else 1
        lines: list[Text] = []
        marked = []
        for number, (fact, label, value) in enumerate(rows):
            is_marked = fact.path in paths
            gap = width - 2 - cell_len(label + value) if width <= _WIDEST_CELL else 2
            cell = Text.assemble(
                (label, "dim" * (not is_marked)),
                " " * gap,
                (value, "bold"),
                style=_CHOSEN * is_marked,
            )
            cell = Text.assemble("▸" if is_marked else " ", cell, " ")
            marked += [len(lines) - bool(number % columns)] if is_marked else []
            if number % columns:
                lines[-1].append(cell)
            else:
                lines += self.wrapped(cell) if columns == 1 else [cell]
        return lines, marked[:1]

    @staticmethod
    def _label(fact: Fact, entity: Entity) -> str:
        owner = f"{fact.entity}: " if fact.entity not in (None, entity.name) else ""
        return owner + spaced(fact.type)


def entity_name(entity: Entity) -> str:
    group = f" ({entity.group.name})" if entity.group else ""
    return entity.name + group if entity.name else "the whole source"
