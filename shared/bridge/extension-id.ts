/** A public key in the manifest fixes the extension's id, whichever folder it is loaded from. */
export const EXTENSION_KEY =
  'MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA8TwqQySI26uHMuO/nxI96DHoWnM9HBGQ5xGLXqTX7sbwtfIhmO/GtWNDfJCtFmxD0Nd2rtpALtormmpWUI9oO8pnMKScsT6X+evhOlhQx0tDbzGo5HyKkLhJrH7TOQvfYI0W0yhAg5xQen+4nF7DWaIQHMWtQlJPTFQt80OpRqY7KIgl9xpPc1mhvKclFT+av4oM5ylb0ZH1nn0CVVAdPtET+cJmxTqFiGbfshfojGk3IRM1CAZoKcjbNM19FSTcX38L/PdcT+s4KbpropE4Eyx0MpKz1GW1+ZWsPBxgRcnZGXk4BblXhVfkmd7W8/klvFWgijaY20BmZDhPzEgunQIDAQAB';

/** The first 32 hex digits of the key's SHA-256, spelled with a to p. */
export const EXTENSION_ID = 'ahbdecafgmhocklbkaodonpafjhhjodc';
