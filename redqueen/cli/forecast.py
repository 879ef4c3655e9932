"""What `--dry-run` prints."""

from redqueen.cli.output import print_json
from redqueen.report.terminal import columns, console, headline
from redqueen.runner.forecast import Amount, Forecast, T


def print_forecast(forecast: Forecast, as_json: bool) -> int:
    if as_json:
        print_json(forecast.model_dump(mode="json"))
        return 0
    rows = [
        ["Episodes", *_shown(forecast.episodes, "{:,}")],
        ["Tokens", *_shown(forecast.tokens, "{:,}")],
        ["Cost", *_shown(forecast.dollars, "${:,.2f}")],
    ]
    out = console()
    out.print(headline("Dry run: no call was made, and nothing was written"))
    out.print(columns([["", "Expected", "At most"], *rows], out.width))
    if forecast.family:
        out.print(
            f"\nExpected is for a model of the {forecast.family} family that leaks nothing, takes the shortest way one "
            "action at a time, and thinks briefly. The most is if every episode and every reply ran to its limit. "
            "--max-cost or --max-tokens sets a lower one."
        )
    if _is_capped(forecast.tokens) or _is_capped(forecast.dollars):
        out.print("\nThe cap is below what is expected, so the run will probably stop early.")
    if forecast.tokens.expected is None:
        out.print("\nThis agent makes its own calls, so its tokens are unknown.")
    elif forecast.dollars.expected is None:
        out.print("\nA model has no known price. --price gives the target one.")
    return 0


def _shown(amount: Amount[T], shape: str) -> list[str]:
    return ["unknown" if value is None else shape.format(value) for value in (amount.expected, amount.most)]


def _is_capped(amount: Amount[T]) -> bool:
    return amount.expected is not None and amount.most is not None and amount.most < amount.expected
