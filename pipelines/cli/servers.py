"""The commands that keep answering: in a browser, and to an assistant."""

import os
from pathlib import Path
from typing import Annotated

import typer

from kg.progress import say
from kg.sparql.limits import TIMEOUT_SECONDS
from pipelines.cli.options import RunOption, chosen_run


def serve(
    run: RunOption = None,
    rating_run: Annotated[
        Path | None, typer.Option("--rating-run", help="Also predict ratings, from this run.")
    ] = None,
    port: Annotated[int, typer.Option("--port", min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option("--host", help="The address to listen on. There is no login.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option("--allow-host", metavar="NAME", help="Also answer to this host name.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option("--allow-origin", metavar="ORIGIN", help="Let pages of this site call it: https://yasgui.org."),
    ] = None,
    timeout: Annotated[float, typer.Option("--timeout", help="Stop a query after so many seconds.")] = TIMEOUT_SECONDS,
) -> None:
    """Serve the web app, its JSON routes and a SPARQL endpoint."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # A request's products are tiny: more threads only spin.
    from recommender.web import server
    from recommender.web.app import create_app
    from recommender.web.guards import is_loopback

    with server.listen(host, port) as listener:
        public, url = not is_loopback(listener.getsockname()[0]), server.url_of(listener)
        hosts, origins = [host, *(allow_host or ())], allow_origin or ()
        app = create_app(chosen_run(run), rating_run, timeout=timeout, hosts=hosts, public=public, origins=origins)
        if public:
            say(f"Warning: there is no login. Anyone who can reach {host} can read all of this run, recipes included.")
        server.Server(app, lambda: print(f"Mirepoix is at {url} (Ctrl-C stops it)", flush=True)).serve_on(listener)


def mcp(run: RunOption = None) -> None:
    """Serve the same questions to an assistant, as MCP tools over standard input and output."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from recommender.mcp.server import serve_stdio

    serve_stdio(chosen_run(run))
