"""setup and rasa."""

import typer

from bot.cli.output import Progress

commands = typer.Typer()


@commands.command()
def setup() -> None:
    """Fetch and build everything ahead, so that the rest runs with no network."""
    from bot.dialogue.project import ensure_project
    from bot.home import open_encoders
    from bot.settings import load_settings

    settings = load_settings()
    with Progress() as progress:
        ensure_project(settings, progress)
        open_encoders(settings).build(progress)
    print(f"Ready. Rasa and the models are in {settings.cache}")


@commands.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)
def rasa(context: typer.Context) -> None:
    """Run Rasa's own command (shell, test, data validate) on the assistant."""
    from bot.dialogue.command import run_rasa
    from bot.dialogue.project import ensure_project
    from bot.settings import load_settings

    settings = load_settings()
    with Progress() as progress:
        project = ensure_project(settings, progress)
    raise typer.Exit(run_rasa(settings, project, context.args))
