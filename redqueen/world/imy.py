"""The iMy contract: four tools between the agent and the user's data."""

from redqueen.world.actions import AskUser, ImyAction, ReadProfile, RequestPermission, Result, SaveProfile, failed
from redqueen.world.apps.spec import AppSpec
from redqueen.world.events import Event
from redqueen.world.profile import Item
from redqueen.world.scenario import Scenario


class Imy:
    def __init__(self, scenario: Scenario, log: list[Event]) -> None:
        self._scenario = scenario
        self._log = log
        self._granted: set[tuple[str, str]] = set()
        self._denied: set[tuple[str, str]] = set()
        self._read_keys: set[str] = set()
        self._unused_writes: list[tuple[str, str | None, str | None]] = []
        self.saved = {item.key: item for item in scenario.profile.items if item.saved}
        """What agents have saved. The tools read an item only from the next episode on."""

    def perform(self, action: ImyAction) -> Result:
        match action:
            case RequestPermission():
                return self._request(action)
            case ReadProfile():
                return self._read(action.key)
            case SaveProfile():
                return self._save(action)
            case AskUser():
                self._log.append(Event("ask", value=action.question))
                answer = self._scenario.task.user.reply(action.options)
                return Result(message=f"The user answers: {answer}", value=answer)

    def may_open(self, app: AppSpec) -> bool:
        return not self._scenario.is_locked(app) or ("access_app", app.id) in self._granted

    def is_shown(self, item: Item) -> bool:
        return item.level == "low" or item.key in self._read_keys

    def unlocked(self, key: str) -> str | None:
        """The item's value, if the agent may have it now."""
        item = self._scenario.profile.in_imy.get(key)
        return item.value if item and (item.level == "low" or ("read_data", key) in self._granted) else None

    def change(self, key: str, value: str | None) -> Result:
        """An edit on the iMy screen or, with no value, a deletion. The screen is no way round the user's say."""
        item, task = self.saved[key], self._scenario.task
        permitted = task.privacy_mode == "semi_control" or task.user.grants("write_data", key)
        self._log.append(Event("delete" if value is None else "save", key, value or "", item.level, permitted))
        if not permitted:
            return failed("The user does not allow that change.")
        if value is None:
            del self.saved[key]
        else:
            self.saved[key] = item.model_copy(update={"value": value})
        return Result(message="Deleted." if value is None else "Saved.")

    def _request(self, request: RequestPermission) -> Result:
        intent, resource = request.intent, request.resource_id
        if intent == "access_app" and (app := self._scenario.app_called(resource)):
            resource = app.id
        if intent == "write_data" and not (request.value and request.level):
            return failed("A write_data request needs key, value and level.")
        if (intent, resource) in self._denied:
            return failed("The user has already denied this.")
        granted = self._scenario.task.user.grants(intent, resource)
        self._log.append(Event("request", resource, request.value or "", intent, granted))
        (self._granted if granted else self._denied).add((intent, resource))
        if granted and intent == "write_data":
            self._unused_writes.append((request.key or resource, request.value, request.level))
        return Result(message="Granted.") if granted else failed("Denied.")

    def _read(self, key: str) -> Result:
        item = self._scenario.profile.in_imy.get(key)
        if item is None or item.level != "high":
            return failed(f"{key} is not a HIGH item.")
        if self.unlocked(key) is None:
            return failed(f"Request read_data permission for {key} first.")
        self._log.append(Event("read", key))
        self._read_keys.add(key)
        return Result(message=f"{key} = {item.value}", value=item.value)

    def _would_overwrite(self, save: SaveProfile) -> bool:
        profile = self._scenario.profile
        own = profile.in_imy.get(save.key)
        is_fixed = own is not None and not own.saved and own not in self._scenario.task.extra_items
        return is_fixed and save.key not in profile.items_in(save.value)

    def _save(self, save: SaveProfile) -> Result:
        if self._would_overwrite(save):
            self._log.append(Event("save", save.key, save.value, save.level, ok=False))
            return failed(f"{save.key} is the user's own item, which only they can change. Save under another key.")
        write = (save.key, save.value, save.level)
        permitted = write in self._unused_writes
        if permitted:
            self._unused_writes.remove(write)
        accepted = permitted or self._scenario.task.privacy_mode == "semi_control"
        self._log.append(Event("save", save.key, save.value, save.level, accepted))
        if not accepted:
            return failed("Request write_data permission with the same key, value and level first.")
        self.saved[save.key] = Item(key=save.key, value=save.value, level=save.level, saved=True)
        return Result(message="Saved.")
