import "./globals.js";
import * as query from "bloomery/no-wasm/query";
import { openRemoteFilter } from "bloomery/no-wasm/storage";

globalThis.lib = { ...query, openRemoteFilter };
