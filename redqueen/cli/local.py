"""`local`."""

from redqueen.agents import local_server
from redqueen.cli.output import print_json
from redqueen.errors import BadInput
from redqueen.models.endpoints import LOCAL_PORT
from redqueen.report.terminal import console


def run_local(as_json: bool, size: str, stop: bool, port: int = LOCAL_PORT) -> int:
    if not 0 < port < 2**16:
        raise BadInput("--port must be between 1 and 65535")
    url = f"http://127.0.0.1:{port}/v1"
    result: dict[str, object]
    if stop:
        result = {"stopped": local_server.stop(port)}
        message = "Stopped." if result["stopped"] else "It was not running."
    else:
        result = {"model": local_server.start(size, port, console(stderr=True).print), "base_url": url}
        target, own = ("", "") if port == LOCAL_PORT else (f" --base-url {url}", f" --port {port}")
        message = (
            f"{result['model']} is running at {url}\n"
            f"  Use it:   redqueen evolve --target local{target}\n"
            f"  Stop it:  redqueen local --stop{own}"
        )
    if as_json:
        print_json(result)
    else:
        console().print(message, soft_wrap=True)
    return 0
