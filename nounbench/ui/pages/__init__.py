"""The curator's pages, a folder for each part of the work."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Page:
    title: str
    url_path: str
    module: str  # under this package, with a function `render(project)`


@dataclass(frozen=True)
class Entry:
    """A line of the sidebar. It leads to its first page, and the others are tabs there."""

    icon: str
    pages: tuple[Page, ...]


def _entry(icon: str, *pages: tuple[str, str, str]) -> Entry:
    return Entry(f":material/{icon}:", tuple(Page(*page) for page in pages))


SECTIONS = {
    "Project": [
        _entry("home", ("Overview", "overview", "setup.overview")),
        _entry("group_add", ("Team", "team", "setup.team"), ("Guide", "guide", "setup.guide")),
        _entry(
            "tune",
            ("Settings", "settings", "setup.settings"),
            ("Backup and deletion", "backup", "setup.backups"),
        ),
    ],
    "Data": [
        _entry("upload", ("Import", "import", "files.upload")),
        _entry(
            "library_books",
            ("Corpus", "corpus", "corpus.manage"),
            ("Concordance", "concordance", "corpus.concordance"),
        ),
        _entry("travel_explore", ("Mine", "mine", "mining.mine")),
        _entry(
            "list", ("Compounds", "compounds", "files.compounds"), ("Examples", "examples", "mining.examples")
        ),
    ],
    "Labels": [
        _entry(
            "verified",
            ("Quality", "quality", "quality.agreement"),
            ("Analyses", "analyses", "quality.analyses"),
            ("Filters", "filters", "quality.filters"),
            ("Annotators", "annotators", "quality.annotators"),
        ),
        _entry("gavel", ("Review", "review", "quality.review"), ("History", "history", "quality.history")),
        _entry(
            "neurology", ("Model", "model", "models.model"), ("Evaluation", "evaluation", "models.evaluation")
        ),
        _entry(
            "autorenew",
            ("Rounds", "rounds", "rounds.rounds"),
            ("Outlook", "outlook", "rounds.outlook"),
            ("Simulate", "simulate", "rounds.simulation"),
        ),
    ],
    "Publish": [
        _entry("download", ("Export", "export", "files.download")),
        _entry("inventory_2", ("Releases", "releases", "publish.releases")),
        _entry("science", ("Studies", "studies", "publish.studies")),
    ],
}
ENTRIES = [entry for entries in SECTIONS.values() for entry in entries]
PAGES = {page.title: page for entry in ENTRIES for page in entry.pages}
# The others have nothing to show until the project has compounds.
OPEN_AT_ONCE = {page for entry in SECTIONS["Project"] for page in entry.pages} | {
    PAGES[title] for title in ("Import", "Corpus", "Concordance", "Mine", "Studies")
}
