"""A contract type for import-linter, whose own types cannot tell the standard library from other packages."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    """No module in `packages` imports a third-party package. The layers contract covers Tussle's own modules."""

    packages = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        allowed = {*sys.stdlib_module_names, "tussle"}
        broken = sorted(
            f"{module} -> {imported}"
            for package in self.packages
            for module in {package, *graph.find_descendants(package)}
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
        )
        return ContractCheck(kept=not broken, metadata={"imports": broken})

    def render_broken_contract(self, check):
        for line in check.metadata["imports"]:
            output.print_error(line)
