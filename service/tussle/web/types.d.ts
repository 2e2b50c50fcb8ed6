/** The page's own types. The service's are generated, in module_manifest/types/service.d.ts. */

interface Pair {
  actor: string | null;
  target: string | null;
}

/** A description of an element, which `dom.js` renders. */
interface View {
  tag: string;
  props: Tussle.Values;
  children: Child[];
}

type Child = View | string | number | false | null | undefined | Child[];
type Choices = [value: string, label: string][];
type Dialog = import("./scripts/dialogs/dialog.js").Dialog;
