"""The phone as an adb device. Commands are interpreted in memory, and nothing here is from the Android SDK."""
