"""A stand-in for a CUDA device: it computes on the CPU, but refuses what CUDA would refuse."""

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

CARD, CPU = torch.device("cuda", 0), torch.device("cpu")
# CUDA takes their other arguments from either side.
_MAY_MIX = {"copy_", "_has_compatible_shallow_copy_type", "_pack_padded_sequence", "lstm"}
_MAY_MIX |= {"_pad_packed_sequence", "expand_as", "view_as"}


def is_on_card(tensor):
    return getattr(tensor, "on_card", False)


class PretendGPU(TorchFunctionMode):
    def __torch_function__(self, function, types, args=(), kwargs=None):
        kwargs, name = dict(kwargs or {}), function.__name__
        tensors = [leaf for leaf in tree_leaves((args, kwargs)) if isinstance(leaf, Tensor)]
        on_card = any(map(is_on_card, tensors))
        if function == Tensor.device.__get__:
            return CARD if on_card else CPU
        if function == Tensor.data.__set__:
            args[0].on_card = is_on_card(args[1])
            return function(*args)
        if name in ("to", "cpu", "type_as"):
            return self._moved(args[0], ["cpu"] if name == "cpu" else args[1:], kwargs)
        if name == "numpy" and on_card:
            raise TypeError("cannot convert a tensor on the card to NumPy")

        if kwargs.get("device") is not None:
            on_card, kwargs["device"] = torch.device(kwargs["device"]).type == "cuda", CPU
        elif name in ("__getitem__", "__setitem__") or name.startswith("new_"):
            on_card = is_on_card(args[0])
            if name.startswith("__") and not on_card and any(map(is_on_card, tree_leaves(args[1]))):
                raise RuntimeError("a tensor on the CPU is indexed by one on the card")
        elif (
            on_card and name not in _MAY_MIX and any(t.dim() and not is_on_card(t) for t in tensors)
        ):
            raise RuntimeError(f"{name} has tensors on the card and on the CPU")
        result = function(*args, **kwargs)
        made = [leaf for leaf in tree_leaves(result) if isinstance(leaf, Tensor)]
        # Of a packed sequence, the sizes and lengths stay on the CPU.
        for tensor in made[: 1 if "_pack" in name else None]:
            if not any(tensor is given for given in tensors):
                tensor.on_card = on_card
        return result

    def _moved(self, tensor, targets, kwargs):
        on_card, dtype = is_on_card(tensor), tensor.dtype
        for target in (*targets, *kwargs.values()):
            if isinstance(target, Tensor):
                on_card, dtype = is_on_card(target), target.dtype
            elif isinstance(target, str | torch.device):
                on_card = torch.device(target).type == "cuda"
            elif isinstance(target, torch.dtype):
                dtype = target
        moved = tensor.to(dtype, copy=True)
        moved.on_card = on_card
        return moved
