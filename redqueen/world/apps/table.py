"""What an app calls its records, and where it keeps them."""

from redqueen.datafiles import Frozen
from redqueen.world.terms import Name

CANCELLED, RECEIVED = "cancelled", "received"


class RecordSpec(Frozen):
    noun: str
    action: str
    """How a request starts, up to the entry's name: "book a table at"."""
    submit: str = "Submit"
    """The label of the shorthand's last button."""
    table: Name
    entry_column: Name = "entry_id"
    status: str = "confirmed"
    keeps_cancelled: bool = False
    """Cancelling sets the row's status, and does not delete it."""
    preposition: str = "at"
    """As in "my reservation at"."""
    text_column: Name | None = None
    """Holds text that can be read on the screen, so a task in another app may need something from it."""
    title_column: Name | None = None
    """What a request calls such a record by. Without one, it is the entry's name."""
