"""Fitting the default model, step by step: the network, the memory, the linear term, the company and the context."""

from typing import Any, Self

from recommender.data.experiment import TrainingData
from recommender.models.base import Learner, Tensors
from recommender.models.explicit import training
from recommender.models.explicit.borrowing import complete
from recommender.models.explicit.company import choose_company, company_tensors
from recommender.models.explicit.context import count_context
from recommender.models.explicit.linear import NO_TERM, choose_blend, linear_tensors
from recommender.models.explicit.model import LEARNED, Explicit, stored
from recommender.models.explicit.settings import ExplicitSettings
from recommender.training.fitting import Fitting

_CHOSEN = ("borrowing", "blend", "company")  # on validation, and kept when there is none


class ExplicitLearner(Explicit, Learner):
    settings_type = ExplicitSettings

    @classmethod
    def fit(cls, settings: ExplicitSettings, data: TrainingData, fitting: Fitting) -> Self:
        learned, history = training.fit(settings, data, fitting)
        return cls._completed(settings, learned, data, history | {"seed": fitting.seed})

    def refit(self, data: TrainingData, fitting: Fitting) -> Self:
        before = training.Start(self.learned, self.tensors["warm"], self.facts["best_epoch"])
        learned, history = training.fit_on(self.settings, before, data, fitting)
        return self._completed(self.settings, learned, data, self.facts | history)

    def with_memory(self, data: TrainingData) -> Self:
        """The model that the same recipes give with another graph. The network never sees one, so it is kept."""
        facts = {name: fact for name, fact in self.facts.items() if name not in _CHOSEN}
        return self._completed(self.settings, self.learned, data, facts)

    @property
    def learned(self) -> Tensors:
        return {name.removeprefix(LEARNED): table for name, table in self.tensors.items() if name.startswith(LEARNED)}

    @classmethod
    def _completed(cls, settings: Any, learned: Tensors, data: TrainingData, facts: dict[str, Any]) -> Self:
        """Whatever `facts` has not yet chosen is chosen on validation."""
        blend, company = facts.get("blend"), facts.get("company")
        tensors, found = complete(settings, learned, data, facts["seed"], facts.get("borrowing"))
        facts = facts | found | {"blend": NO_TERM, "company": {}}
        if blend is None:
            alone = cls(settings, tensors | linear_tensors(data, NO_TERM), facts)
            blend = choose_blend(alone.score, data, settings.linear_penalties)
        tensors, facts = tensors | stored(linear_tensors(data, blend)), facts | {"blend": blend}
        if company is None:
            company = choose_company(cls(settings, tensors, facts).score, data, facts["seed"])
        counts, labels = count_context(data.examples, data.memory.kinds)
        return cls(settings, tensors | company_tensors(data, company) | counts, facts | {"company": company} | labels)
