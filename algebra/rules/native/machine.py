"""From assembly text to machine code in this process. Only this module uses llvmlite, and only once it is needed."""

import ctypes
import weakref
from typing import Any

from algebra.rules.native.code import Code
from algebra.rules.native.layout import Words
from algebra.threads import hold_at_fork

_SIGNATURE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p)


class Compiled:
    """A function of the state, with the helpers that it calls. Its address is good while this object lives."""

    def __init__(self, main: Code, *helpers: Code) -> None:
        import llvmlite.binding as llvm

        hold_at_fork(llvm.ffi.lib._lock._lock)
        functions = [main, *helpers]
        declarations = {line: None for function in functions for line in function.declarations}
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        target = llvm.Target.from_default_triple().create_target_machine(opt=2, jit=True)
        text = "\n".join([*declarations, *[function.close() for function in functions]])
        context = llvm.create_context()  # the global one would keep every constant for ever
        module = llvm.parse_assembly(text, context)
        module.triple, module.data_layout = target.triple, str(target.target_data)
        module.verify()
        # These two passes give code about as fast as the standard pipeline's, and compile in half the time.
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.run(module, llvm.create_pass_builder(target, llvm.create_pipeline_tuning_options()))
        llvm.ffi.lib.LLVMPY_DisposeNewModulePassManger(passes)  # llvmlite's `close` leaves this out
        passes.detach()
        engine = llvm.create_mcjit_compiler(module, target)
        weakref.finalize(self, _free, engine, context).atexit = False  # a daemon thread may still be in the code
        engine.finalize_object()
        self.address: int = engine.get_function_address(main.name)
        self._function = _SIGNATURE(self.address)

    def __call__(self, state: Words) -> int:
        result: int = self._function(state)
        return result


def _free(engine: Any, context: Any) -> None:
    """In this order, which the collector of cycles would not keep to."""
    engine.close()
    context.close()
