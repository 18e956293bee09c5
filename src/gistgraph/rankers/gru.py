"""The last state of a GRU over many sequences, without padding.

On a CPU `nn.GRU` projects every token anew and builds a large autograd graph. Here each distinct input is projected
once, and the backward pass is written out so that the weight gradient is one matrix product.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence


def last_states(gru: nn.GRU, table: Tensor, rows: Tensor, lengths: Tensor) -> Tensor:
    """[B, H] for B sequences laid end to end in `rows` [T], which index the inputs in `table` [U, D]."""
    order = torch.argsort(lengths, descending=True, stable=True)
    widths = torch.bincount(lengths).flip(0).cumsum(0).flip(0)[1:]
    step = torch.repeat_interleave(widths)
    rank = torch.arange(len(rows), device=rows.device) - (widths.cumsum(0) - widths)[step]
    packed = rows[(lengths.cumsum(0) - lengths)[order][rank] + step]
    if table.device.type == "cpu":
        projected = nn.functional.linear(table, *map(gru.get_parameter, ("weight_ih_l0", "bias_ih_l0")))
        states = _Recurrence.apply(projected, gru.weight_hh_l0, gru.bias_hh_l0, packed, widths.tolist(), gru.training)
    else:
        states = gru(PackedSequence(table[packed], widths.cpu()))[1][0]
    return states.index_select(0, torch.argsort(order))


class _Recurrence(torch.autograd.Function):
    """Step t advances the first widths[t] sequences. Gates are in torch's order: reset, update, new."""

    @staticmethod
    def forward(
        ctx: Any, table: Tensor, weight: Tensor, bias: Tensor, rows: Tensor, widths: list[int], keep: bool
    ) -> Tensor:
        size = weight.shape[1]
        state, transposed = table.new_zeros(widths[0], size), weight.T.contiguous()
        # When no gradient will be asked for, every step reuses the first step's memory.
        height = len(rows) if keep else widths[0]
        gates, news, previous = (table.new_empty(height, n * size) for n in (3, 1, 1))
        start = 0
        for step_rows in rows.split(widths):
            here = slice(start, start + len(step_rows))
            now, gate, inputs = state[: len(step_rows)], gates[here], table.index_select(0, step_rows)
            torch.addmm(bias, now, transposed, out=gate)
            gate[:, : 2 * size].add_(inputs[:, : 2 * size]).sigmoid_()
            new = torch.addcmul(inputs[:, 2 * size :], gate[:, :size], gate[:, 2 * size :], out=news[here]).tanh_()
            if keep:
                previous[here], start = now, here.stop
            torch.lerp(new, now, gate[:, size : 2 * size], out=now)
        ctx.save_for_backward(weight, rows, gates, news, previous)
        ctx.widths, ctx.inputs, ctx.kept = widths, len(table), keep
        return state

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        assert ctx.kept, "gradients need the network in training mode"
        weight, rows, gates, news, previous = ctx.saved_tensors
        size, d_state, stop = weight.shape[1], gradients[0].clone(), len(rows)
        d_gates, d_news = torch.empty_like(gates), torch.empty_like(news)
        aten = torch.ops.aten
        for width in reversed(ctx.widths):
            here, stop = slice(stop - width, stop), stop - width
            (reset, update, recalled), new = gates[here].split(size, 1), news[here]
            d_now, d_gate = d_state[:width], d_gates[here]
            d_reset, d_update, d_recalled = d_gate.split(size, 1)
            d_kept = d_now * update
            d_new = aten.tanh_backward.grad_input(d_now - d_kept, new, grad_input=d_news[here])
            aten.sigmoid_backward.grad_input((previous[here] - new).mul_(d_now), update, grad_input=d_update)
            aten.sigmoid_backward.grad_input(d_new * recalled, reset, grad_input=d_reset)
            torch.mul(d_new, reset, out=d_recalled)
            torch.addmm(d_kept, d_gate, weight, out=d_now)
        d_weight, d_bias = d_gates.T @ previous, d_gates.sum(0)
        d_gates[:, 2 * size :] = d_news
        d_table = d_gates.new_zeros(ctx.inputs, 3 * size).index_add_(0, rows, d_gates)
        return d_table, d_weight, d_bias, None, None, None
