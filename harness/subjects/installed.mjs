// Lets an adapter import the packages in $INSTALL_DIR. Node looks for them only beside the adapter.

import { registerHooks } from "node:module";
import { pathToFileURL } from "node:url";

const adapters = new URL(".", import.meta.url).href;
const installed = pathToFileURL(`${process.env.INSTALL_DIR}/`).href;

registerHooks({
  resolve(specifier, context, next) {
    const isOurs = context.parentURL?.startsWith(adapters) && !specifier.startsWith(".");
    return next(specifier, isOurs ? { ...context, parentURL: installed } : context);
  },
});
