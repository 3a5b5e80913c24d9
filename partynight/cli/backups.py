import click


@click.command(hidden=True)
def backup() -> None:
    raise NotImplementedError


@click.command(hidden=True)
def restore() -> None:
    raise NotImplementedError
