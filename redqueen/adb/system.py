"""What the phone says of itself: `dumpsys`, `wm`, `getprop`, `settings`, `ime` and `cmd`."""

from redqueen.adb import apps
from redqueen.adb.device import ADB_KEYBOARD, Device, Failure, Unknown
from redqueen.adb.inputs import input_command
from redqueen.world.gestures import HEIGHT, WIDTH

DENSITY = 160
MODEL = "redqueen"
_KEYBOARD_SETTING = ("secure", "default_input_method")
_MOST_SETTINGS = 1000
_PROPERTIES = {
    "ro.build.version.release": "14",
    "ro.build.version.sdk": "34",
    "ro.build.characteristics": "default",
    "ro.product.cpu.abi": "arm64-v8a",
    "ro.sf.lcd_density": str(DENSITY),
    "persist.sys.locale": "en-US",
    "sys.boot_completed": "1",
    **{f"ro.product.{name}": MODEL for name in ("model", "name", "device", "brand", "manufacturer")},
}
_VIEWPORT = (
    f"DisplayViewport{{type=INTERNAL, valid=true, isActive=true, displayId=0, uniqueId='local:0', orientation=0, "
    f"logicalFrame=Rect(0, 0 - {WIDTH}, {HEIGHT}), deviceWidth={WIDTH}, deviceHeight={HEIGHT}}}"
)
_DISPLAY = (
    f'DisplayInfo{{"Built-in Screen", displayId 0, real {WIDTH} x {HEIGHT}, rotation 0, state ON, '
    f'type INTERNAL, uniqueId "local:0", app {WIDTH} x {HEIGHT}, density {DENSITY}}}'
)


async def dumpsys(device: Device, arguments: list[str], _: bytes) -> str:
    service, package, seen = "".join(arguments[:1]), await device.package_in_front(), await device.now()
    activity = f"ActivityRecord{{1 u0 {package}/{apps.ACTIVITY} t1}}"
    reports = {
        "window": [
            f"init={WIDTH}x{HEIGHT} {DENSITY}dpi cur={WIDTH}x{HEIGHT} app={WIDTH}x{HEIGHT}",
            f"mCurrentFocus=Window{{1 u0 {package}/{package}{apps.ACTIVITY}}}",
            f"mFocusedApp={activity}",
            "mAwake=true mScreenOnFully=true mShowingLockscreen=false mDreamingLockscreen=false",
            "mCurrentRotation=ROTATION_0",
        ],
        "activity": [
            f"ACTIVITY {package}/{apps.ACTIVITY} 1 pid=1000",
            f"topResumedActivity={activity}",
            f"mResumedActivity: {activity}",
        ],
        "input_method": [
            f"mCurMethodId={device.settings[_KEYBOARD_SETTING]}",
            f"mInputShown={str(bool(seen.focus)).lower()}",
        ],
        "input": [
            "SurfaceOrientation: 0",
            f"Viewport INTERNAL: displayId=0, orientation=0, logicalFrame=[0, 0, {WIDTH}, {HEIGHT}]",
        ],
        "display": [
            f"mViewports=[{_VIEWPORT}]",
            "Display Id=0",
            "Display State=ON",
            f"mBaseDisplayInfo={_DISPLAY}",
            "mCurrentOrientation=0",
        ],
        "SurfaceFlinger": ['Display 0 (HWC display 0): port=0 displayName="Built-in Screen"'],
        "power": ["mWakefulness=Awake", "Display Power: state=ON"],
        "battery": ["AC powered: true", "status: 5", "level: 100", "scale: 100"],
        "package": [
            f"Package [{name}]:\n    versionCode=1\n    versionName=1.0"
            for name in arguments[1:2]
            if name in device.packages
        ],
    }
    if service not in reports:
        raise Unknown(f"dumpsys {service}", f"Can't find service: {service}", 1)
    return "".join(f"{'  ' * (service != 'SurfaceFlinger')}{line}\n" for line in reports[service])


async def wm(device: Device, arguments: list[str], _: bytes) -> str:
    answers = {
        "size": f"Physical size: {WIDTH}x{HEIGHT}\n",
        "density": f"Physical density: {DENSITY}\n",
        "dismiss-keyguard": "",
    }
    # Setting the size or the density is not possible.
    if (asked := " ".join(arguments[:1] if arguments[1:2] == ["-d"] else arguments)) not in answers:
        raise Unknown(f"wm {asked}", f"Unknown command: {asked}")
    return answers[asked]


async def getprop(device: Device, arguments: list[str], _: bytes) -> str:
    properties = _PROPERTIES | {"ro.serialno": device.serial}
    if arguments:
        return properties.get(arguments[0], "".join(arguments[1:2])) + "\n"
    return "".join(f"[{name}]: [{value}]\n" for name, value in sorted(properties.items()))


async def settings(device: Device, arguments: list[str], _: bytes) -> str:
    match arguments[2:] if arguments[:1] == ["--user"] else arguments:
        case ["get", table, name]:
            return device.settings.get((table, name), "null") + "\n"
        case ["put", table, name, value] if len(device.settings) < _MOST_SETTINGS:
            device.settings[table, name] = value
            return ""
        case ["list", table]:
            return "".join(
                f"{name}={value}\n" for (held_in, name), value in device.settings.items() if held_in == table
            )
    raise Unknown(" ".join(["settings", *arguments[:1]]), "Invalid command")


async def ime(device: Device, arguments: list[str], _: bytes) -> str:
    """ADB Keyboard is the only one, and is always on."""
    match arguments:
        case ["list", *options]:
            return f"{ADB_KEYBOARD}\n" if "-s" in options else f"{ADB_KEYBOARD}:\n  mId={ADB_KEYBOARD}\n"
        case ["set" | "enable" | "disable" as verb, *_, keyboard]:
            if keyboard != ADB_KEYBOARD:
                raise Failure(f"Unknown input method {keyboard} cannot be selected for user #0")
            return f"Input method {keyboard}{' selected' if verb == 'set' else f': now {verb}d'} for user #0\n"
        case ["reset"]:
            return ""
    raise Unknown(" ".join(["ime", *arguments[:1]]), "Unknown command")


async def cmd(device: Device, arguments: list[str], given: bytes) -> str:
    services = {"package": apps.pm, "activity": apps.am, "input": input_command, "window": wm, "settings": settings}
    if arguments == ["display", "get-displays"]:
        return f"Displays:\nDisplay id 0: {_DISPLAY}\n"
    if (service := "".join(arguments[:1])) not in services:
        raise Unknown(f"cmd {service}", f"cmd: Can't find service: {service}", 20)
    return await services[service](device, arguments[1:], given)


COMMANDS = {"dumpsys": dumpsys, "wm": wm, "getprop": getprop, "settings": settings, "ime": ime, "cmd": cmd}
