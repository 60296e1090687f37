"""Showing a private scene to the table, once the story has ended and all its cast have agreed."""

from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import TABLE, audiences
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import Writer, writers_of
from timaeus_service.chronicle import deletion
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.state.scenes import SceneConsent, SceneOpened, ScenesRevealed
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_storage.tables import Deleted


async def _private_scenes(campaign: LoadedCampaign[Any]) -> list[SceneOpened]:
    records = await campaign.store.history.of_kind(campaign.row.id, SceneOpened.kind)
    return [SceneOpened.model_validate_json(record.body) for record in records if record.audience != TABLE]


async def _own_scenes(campaign: LoadedCampaign[Any]) -> list[SceneOpened]:
    """Return the private scenes in which the viewer has a say."""
    scenes = await _private_scenes(campaign)
    return [each for each in scenes if each.audience in audiences(campaign.viewer) and campaign.actor.id in each.cast]


async def _yet_to_agree(campaign: LoadedCampaign[Any], scene: SceneOpened) -> set[Writer]:
    """Return who must still agree: those who were in the cast, and any who have taken over their seats."""
    cast = {writer for name in scene.names for writer in writers_of(name)}
    cast |= {writer for seat in scene.cast if (writer := campaign.seats[seat].writer)}
    records = await campaign.store.history.on_topic(campaign.row.id, _consent_topic(scene))
    events: list[Event] = [*(each.read_event() for each in records), *(e for _, e in campaign.events)]
    answers = {
        writer: each.agrees
        for each in events
        if isinstance(each, SceneConsent) and each.in_scene == scene.in_scene
        for writer in writers_of(each.name)
    }
    return {writer for writer in cast if not answers.get(writer)}


def _consent_topic(scene: SceneOpened) -> str:
    return f"scene-consent:{scene.in_scene}"


def _answer(campaign: LoadedCampaign[Any], scene: SceneOpened, name: str, *, agrees: bool) -> None:
    consent = SceneConsent(topic=_consent_topic(scene), name=name, agrees=agrees)
    campaign.tell(consent.within(scene.room))


async def disagree_again(campaign: LoadedCampaign[Any], scene_id: str, name: str) -> None:
    """Take back an agreement that a restore may have brought back. The name is signed by whoever gave it."""
    for scene in await _private_scenes(campaign):
        if scene.in_scene == scene_id:
            _answer(campaign, scene, name, agrees=False)


async def reveal_agreed(campaign: LoadedCampaign[Any]) -> None:
    """Give the table every record of each private scene whose cast has agreed."""
    agreed = [scene for scene in await _private_scenes(campaign) if not await _yet_to_agree(campaign, scene)]
    if not agreed:
        return
    rooms = {(scene.in_scene, scene.audience) for scene in agreed}
    for record in await campaign.store.history.records(campaign.row.id, {scene.audience for scene in agreed}):
        if (record.read_event().in_scene, record.audience) in rooms:
            deletion.readdress(record, TABLE)
    for scene in agreed:
        campaign.table.scenes.pop(scene.in_scene or "", None)
    campaign.events = [(year, each) for year, each in campaign.events if (each.in_scene, each.audience) not in rooms]
    campaign.tell(ScenesRevealed(titles=tuple(scene.title for scene in agreed)))


@dataclass(frozen=True)
class AgreeToReveal(TableCommand):
    """Agree that a private scene is shown to the table when the story has ended, or take that back."""

    scene_id: str
    agrees: bool = True

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        scene = next((each for each in await _own_scenes(campaign) if each.in_scene == self.scene_id), None)
        if scene is None:
            raise Refusal("You are in no such private scene, or it has been shown already.")
        user_id = caller.person.user_id
        _answer(campaign, scene, campaign.actor.signed_name, agrees=self.agrees)
        await deletion.forget(campaign, Deleted.CONSENT, scene.in_scene or "", user_id)
        if not self.agrees:
            deletion.remember(campaign, Deleted.CONSENT, scene.in_scene or "", user_id)
        if campaign.game.has_ended(campaign.state) and not await _yet_to_agree(campaign, scene):
            campaign.warnings.append(
                f"Everyone else has agreed, so the whole table could read {scene.title}, for good."
            )
            await reveal_agreed(campaign)


class PrivateScenes:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def titles(self, caller: Caller) -> dict[str, str]:
        """Return by id the titles of the private scenes in which the caller has a say, newest first."""
        async with self._unit_of_work.reading() as transaction:
            own = await _own_scenes(await transaction.find(caller))
            return {each.in_scene or "": each.title for each in reversed(own)}
