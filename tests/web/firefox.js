// Headless Firefox. Playwright drives only its own patched build, so this one goes through Puppeteer.
import puppeteer from "puppeteer-core";
import { PATIENCE, run } from "./browser.js";

/** On Linux WebGPU is off, and a software driver is blocked. */
export const SOFTWARE_WEBGPU = { "dom.webgpu.enabled": true, "gfx.webgpu.ignore-blocklist": true };

// Puppeteer turns off updates, telemetry and safe browsing; these are the rest. With no proxy and no way to look up
// a name, whatever a later Firefox adds reaches nothing either.
const NO_BACKGROUND_NETWORKING = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5, // no DNS over HTTPS
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

/** @param {Record<string, unknown>} preferences */
export function launchFirefox(preferences) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? run("which", ["firefox-esr"]).trim(),
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" }, // or it ignores services.settings.server
    extraPrefsFirefox: { ...NO_BACKGROUND_NETWORKING, ...preferences },
    timeout: PATIENCE,
    protocolTimeout: PATIENCE,
  });
}
