"""A MaskablePPO policy that passes messages between the rows of `tokens`."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
import torch
from gymnasium import spaces
from pydantic import Field
from scipy.sparse import sparray
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from ..agents.networks.relational import rate, weight_shapes
from ..encoding import GameLike
from ..encoding.encodings import encoding_for
from ..encoding.graphs import Graph, Graphs
from ..errors import LogikatoError
from ..validation import Whole, checked
from .legal_actions import LegalActionPolicy, Width, game_shown_in, keywords_for_sb3

_ADVICE = 'RelationalPolicy takes policy_kwargs={"width": W, "layers": L}'


class _Links:
    """A sparse matrix of ones, for torch on any device. Gathering and scattering is far slower."""

    def __init__(self, matrix: sparray, device: torch.device) -> None:
        self._matrix = matrix
        self._device = device
        by_rows = matrix.tocsr()
        self._columns = torch.as_tensor(by_rows.indices, device=device)
        self._row_starts = torch.as_tensor(by_rows.indptr[:-1], device=device)

    @property
    def T(self) -> "_Links":  # noqa: N802 (as in NumPy)
        return _Links(self._matrix.T, self._device)

    def __matmul__(self, dense: Tensor) -> Tensor:
        return nn.functional.embedding_bag(self._columns, dense, self._row_starts, mode="sum")


class RelationalNetwork(nn.Module):
    """The weights of `agents.networks.relational`, whose arithmetic runs on tensors too.

    It reads `graphs`, and passes messages for `layers` rounds between rows of `width` units.
    """

    def __init__(self, graphs: Graphs, width: int, layers: int) -> None:
        super().__init__()
        self.graphs = graphs
        self.weights = nn.ParameterDict()
        for name, shape in weight_shapes(graphs, width, layers).items():
            weight = torch.zeros(shape)
            if len(shape) == 2:
                # The layers add up, so they start smaller. Only their names have a number.
                is_in_a_layer = any(map(str.isdigit, name))
                nn.init.orthogonal_(weight, 0.5 if is_in_a_layer else 1.0)
            elif not name.endswith("bias"):
                nn.init.normal_(weight, std=0.01)
            self.weights[name] = weight

    def forward(self, graph: Graph) -> tuple[Tensor, Tensor]:
        """Return a score for each legal action, and a value for each observation."""
        graph = graph._replace(
            inputs=self._for_torch(graph.inputs),
            owners=self._for_torch(graph.owners),
            links=self._for_torch(graph.links),
        )
        return rate(dict(self.weights.items()), self.graphs, graph, torch.relu_)

    def _for_torch(self, arrays: Mapping[str, np.ndarray | sparray]) -> dict[str, Tensor | _Links]:
        device = self.weights["score"].device
        return {
            name: _Links(array, device)
            if isinstance(array, sparray)
            else torch.as_tensor(array, device=device)
            for name, array in arrays.items()
        }


class RelationalPolicy(LegalActionPolicy):
    """The policy `relational`, for `MaskablePPO(RelationalPolicy, env)` with `encoding="tokens"`.

    It is told only which fields point to rows. Give the arguments from `config` on as
    `policy_kwargs`.

    Args:
        observation_space: The env's; SB3 passes it.
        action_space: The env's; SB3 passes it.
        lr_schedule: The learning rate; SB3 passes it.
        config: The config to play; by default the env's.
        width: The units for each row, from 1 to 4,096.
        layers: The rounds of messages, from 0 to 64.
        **kwargs: The keywords of SB3's policies. Those that describe another network are refused.
    """

    @checked
    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        config: GameLike | None = None,
        width: Width = 64,
        layers: Annotated[Whole, Field(ge=0, le=64)] = 3,
        **kwargs: Any,
    ) -> None:
        self.game = game_shown_in(observation_space, "tokens", config)
        self.graphs = Graphs(encoding_for(self.game, "tokens"))
        if not self.graphs.tables:
            raise LogikatoError(f"no field in the tokens of {self.game.title} has `links`")
        self.width = width
        self.layers = layers
        kwargs = keywords_for_sb3(kwargs, _ADVICE)
        if kwargs.get("net_arch") is not None:
            raise LogikatoError(f"net_arch={kwargs['net_arch']!r} cannot take effect: {_ADVICE}")
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)

    def _network_input(self, obs: Mapping[str, Tensor]) -> Graph:
        return self.graphs.of({name: tensor.cpu().numpy() for name, tensor in obs.items()})

    def _new_network(self) -> RelationalNetwork:
        return RelationalNetwork(self.graphs, self.width, self.layers)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        ours = {"config": self.game.config.model_dump(), "width": self.width, "layers": self.layers}
        return super()._get_constructor_parameters() | ours
