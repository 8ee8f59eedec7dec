#pragma once

#include "model/document.h"
#include "model/story/story.h"

namespace skein {

/// Characters, places and items are nodes with such a label, tied to passages by edges. No story file holds them.
enum class CastRole : uint8_t { Character, Place, Item };
inline constexpr std::array allCastRoles = {CastRole::Character, CastRole::Place, CastRole::Item};

Name labelOf(CastRole role);
/// Nothing unless the node is live and in the cast.
std::optional<CastRole> roleOf(const Snapshot& graph, Index node);

struct CastMember {
    Index node = noIndex;
    CastRole role = CastRole::Character;
    QString name = {};
    Selection scenes = {};

    /// By role, and then by name.
    static std::vector<CastMember> allOf(const Snapshot& graph);
    /// The passages whose prose has the name in it, and that are not yet among the scenes.
    Selection untiedMentionsIn(const Story& story) const;
};

void addCastMember(Document& document, CastRole role, const QString& name, const Selection& scenes);
/// Ties the member to the selected passages, or unties it.
void setInScenes(Document& document, Index member, const Selection& scenes, bool appears);
/// Opens a named view of the member's scenes and the links between them, which is made or brought up to date.
void showScenes(Document& document, const CastMember& member);

} // namespace skein
