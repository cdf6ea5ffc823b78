"""Give each reranking candidate its whole `article`. The published pairs have only its id."""

import click

from factcheck.stream.fields import Fields, read_source
from recipes.data import read_file, write_records


@click.command()
@click.argument("pairs")
@click.argument("stories", nargs=-1)
def main(pairs: str, stories: tuple[str, ...]) -> None:
    articles = {
        story["id"]: read_source(story, Fields().completed(story))
        for file in stories
        for story in read_file(file)
    }
    records = [
        {"article": articles.get(record.get("article_id")), **record} for record in read_file(pairs)
    ]
    if missing := sum(record["article"] is None for record in records):
        raise click.ClickException(
            f"{missing} candidates in {pairs} have no article; put the CNN/DailyMail test stories "
            "beside it, as cnndm.jsonl"
        )
    write_records(records)


if __name__ == "__main__":
    main()
