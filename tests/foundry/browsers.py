"""Chromium, with a browser profile for each user. Profiles are used again, since a new one costs more than a test."""

import os
import shutil

# This replaces Playwright's own list. The first two leave plain HTTP alone; the others cost time at each page load.
FEATURES_OFF = (
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,BackForwardCache,RenderDocument,ProactivelySwapBrowsingInstance,"
    "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PaintHolding,Translate,"
    "LensOverlay,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
#: For tests, whose pages are short-lived. Benchmarks run on Chromium as it comes.
THRIFTY = (
    f"--disable-features={FEATURES_OFF}",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-gpu",
    "--in-process-gpu",
    "--js-flags=--liftoff-only",
)
SHELL = "chromium-headless-shell"


class Browsers:
    def __init__(self, playwright, *, thrifty=False):
        names = ("chromium", "chromium-browser", "google-chrome")
        # The shell is the same engine without the browser around it, and takes a third less processor time.
        names = (SHELL, *names) if thrifty else (*names, SHELL)
        path = os.environ.get("DPS_BRIDGE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
        # The names under .test lead to this machine, and stand for a hosted game.
        arguments = ["--no-proxy-server", "--host-resolver-rules=MAP *.test 127.0.0.1", *(THRIFTY if thrifty else ())]
        self.chromium = playwright.chromium.launch(executable_path=path, args=arguments)
        self._idle = []

    def new_page(self):
        """In a profile that has cached nothing."""
        return self.chromium.new_context(ignore_https_errors=True).new_page()

    def take_page(self):
        return self._idle.pop() if self._idle else self.new_page()

    def give_back(self, page, *, reusable):
        """A page cannot be used again once a test has changed its clock or its permissions."""
        if reusable and page.context.pages == [page]:
            page.evaluate("localStorage.clear()")
            page.goto("/".join([*page.url.split("/")[:3], "page", "empty.html"]))  # the same site keeps its process
            self._idle.append(page)
        else:
            page.context.close()

    def close(self):
        self.chromium.close()
