// Replaces the page's networking with the two packages that React Native uses for it.
import { AbortController, AbortSignal } from "abort-controller/dist/abort-controller.js";
import { fetch, Headers, Request, Response } from "whatwg-fetch";

Object.assign(globalThis, { AbortController, AbortSignal, fetch, Headers, Request, Response });
