"""The browser view: a screen as a phone-sized page in Chromium."""
