/** The folder that the site was put in, wherever that is on its host. */
export const SITE = new URL("../../../", import.meta.url);
