"""A MaskablePPO policy that passes messages between the rows of `tokens`."""

import functools
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from ..agents.networks.relational import rate, weight_shapes
from ..configs import ConfigLike
from ..encoding import load_encoding, load_game
from ..encoding.graphs import Graph, Graphs
from ..envs.spaces import for_one_seat, tag
from ..envs.spaces import observation_space as space_of
from ..errors import LogikatoError, check_range
from .legal_actions import LegalActionPolicy, own_keywords

_CURE = 'RelationalPolicy takes policy_kwargs={"width": W, "layers": L}'


class _Links:
    """A sparse matrix of ones, for torch on any device. Gathering and scattering is far slower."""

    def __init__(self, matrix: Any, device: torch.device) -> None:
        self._matrix, self._device, matrix = matrix, device, matrix.tocsr()
        self._entries = [
            torch.as_tensor(each, device=device) for each in (matrix.indices, matrix.indptr)
        ]

    @functools.cached_property
    def T(self) -> "_Links":  # noqa: N802 (as in NumPy)
        return _Links(self._matrix.T, self._device)

    def __matmul__(self, x: Tensor) -> Tensor:
        return _Product.apply(x, self)

    def sums(self, x: Tensor) -> Tensor:
        columns, starts = self._entries
        rows = x.detach().contiguous()
        return nn.functional.embedding_bag(
            columns, rows, starts, mode="sum", include_last_offset=True
        )


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, links: _Links) -> Tensor:
        context.links = links
        return links.sums(x)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.links.T.sums(gradients[0]), None


class RelationalNetwork(nn.Module):
    def __init__(self, graphs: Graphs, width: int, layers: int) -> None:
        super().__init__()
        self.graphs, self.weights = graphs, nn.ParameterDict()
        for name, shape in weight_shapes(graphs, width, layers).items():
            self.weights[name] = weight = torch.zeros(shape)
            if len(shape) == 2:  # smaller within the layers, which add up
                nn.init.orthogonal_(weight, 0.5 if any(map(str.isdigit, name)) else 1.0)
            elif not name.endswith("bias"):
                nn.init.normal_(weight, 0, 0.01)

    def forward(self, graph: Graph) -> tuple[Tensor, Tensor]:
        weights, device = dict(self.weights.items()), self.weights["score"].device

        def moved(part: Any) -> Any:
            dense = isinstance(part, np.ndarray)
            return torch.as_tensor(part, device=device) if dense else _Links(part, device)

        inputs, owners, links = ({k: moved(v) for k, v in part.items()} for part in graph[:3])
        return rate(weights, self.graphs, Graph(inputs, owners, links, *graph[3:]), torch.relu_)


class RelationalPolicy(LegalActionPolicy):
    """`MaskablePPO(RelationalPolicy, env)`, for an env with `encoding="tokens"`.

    It is told only which fields point to rows. `config` is by default the env's.
    """

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        config: ConfigLike | dict[str, Any] | None = None,
        width: int = 64,
        layers: int = 3,
        **kwargs: Any,
    ) -> None:
        check_range("width", width, 1, 4096)
        check_range("layers", layers, 0, 64)
        config = config or tag(observation_space, "config")
        game = load_game(config) if config else None
        tokens = game and load_encoding(game, "tokens")
        if not (game and tokens) or observation_space != for_one_seat(
            space_of(game, tokens), tokens
        ):
            raise LogikatoError('RelationalPolicy needs the observations of encoding="tokens"')
        self.game, self.graphs, self.width, self.layers = game, Graphs(tokens), width, layers
        if not self.graphs.tables:
            raise LogikatoError(f"no field in the tokens of {game.title} has `links`")
        if (kwargs := own_keywords(kwargs, _CURE)).get("net_arch") is not None:
            raise LogikatoError(f"net_arch={kwargs['net_arch']!r} cannot take effect: {_CURE}")
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)

    def _new_network(self) -> RelationalNetwork:
        return RelationalNetwork(self.graphs, self.width, self.layers)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        own = {"config": self.game.config.model_dump(), "width": self.width, "layers": self.layers}
        return super()._get_constructor_parameters() | own

    def _look(self, obs: Any) -> Graph:
        return self.graphs.of({name: tensor.cpu().numpy() for name, tensor in obs.items()})
