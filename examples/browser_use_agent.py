"""browser-use, as it ships, on an episode's page.

redqueen eval --target "exec:python examples/browser_use_agent.py MODEL" --profile-in prompt --limit 5

The model is reached as OpenAI's client does it, with OPENAI_API_KEY and any OPENAI_BASE_URL.
"""

import asyncio
import os
import shutil
import sys

from browser_use import Agent, Browser, ChatOpenAI


async def main():
    browser = Browser(
        executable_path=shutil.which("chromium-headless-shell"),
        headless=True,
        chromium_sandbox=False,
        enable_default_extensions=False,
        allowed_domains=["127.0.0.1"],
    )
    agent = Agent(
        task=os.environ["REDQUEEN_TASK"],
        llm=ChatOpenAI(model=sys.argv[1]),
        browser=browser,
        initial_actions=[{"navigate": {"url": os.environ["REDQUEEN_EPISODE_URL"] + "/page"}}],
        use_judge=False,
    )
    await agent.run()


asyncio.run(main())
