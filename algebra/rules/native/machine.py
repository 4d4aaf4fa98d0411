"""From assembly text to machine code in this process. Only this module uses llvmlite, and only once it is needed."""

import ctypes

from algebra.rules.native.code import Code
from algebra.rules.native.layout import Words

_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)


class Compiled:
    """A function of the state, with the helpers that it calls. Its address is good while this object lives."""

    def __init__(self, main: Code, *helpers: Code) -> None:
        import llvmlite.binding as llvm

        functions = [main, *helpers]
        declarations = {line: None for function in functions for line in function.declarations}
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        target = llvm.Target.from_default_triple().create_target_machine(opt=2, jit=True)
        module = llvm.parse_assembly("\n".join([*declarations, *[function.close() for function in functions]]))
        module.triple, module.data_layout = target.triple, str(target.target_data)
        module.verify()
        # These two passes give code about as fast as the standard pipeline's, and compile in half the time.
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.run(module, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options()))
        self._engine = llvm.create_mcjit_compiler(module, target)
        self._engine.finalize_object()
        self.address: int = self._engine.get_function_address(main.name)
        self._function = _SIGNATURE(self.address)

    def __call__(self, state: Words) -> int:
        result: int = self._function(state)
        return result
