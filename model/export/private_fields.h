#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"

#include <QStringList>

namespace skein {

/// Each mark is a property of the store, so that colleagues' marks merge field by field.
bool isPrivateField(const Snapshot& graph, Name field);
/// Sorted by name.
std::vector<Name> privateFieldsOf(const Snapshot& graph);
void markPrivate(ChangeSet& changes, Name field, bool isPrivate);

struct FieldUse {
    Name field;
    size_t count = 0;
};
/// Every field that could leave with the graph, sorted by name, without those that say where it came from.
std::vector<FieldUse> fieldsIn(const Snapshot& graph);

/// What must not leave the store. The default one withholds nothing.
class Redaction {
public:
    /// Stands where a name is withheld.
    static constexpr std::string_view hiddenName = "•••";

    Redaction() = default;
    /// The marks count as they are now, even for an export of the past.
    explicit Redaction(const Snapshot& present, const std::vector<Name>& ticked = {}, bool keepsSources = false);

    const std::vector<Name>& privateFields() const { return m_private; }
    bool withholds(Name field) const;
    /// An embedding such as "address_embedding" tells about its field.
    bool withholdsVector(Name property) const;
    /// Valid as long as `content` and `scratch` are.
    ContentView applyTo(ContentView content, std::string& scratch) const;
    /// Whether the element's id spells a private value that it has or had, as an id made from a name does.
    bool hidesId(const Snapshot& graph, ElementRef element) const;
    /// The graph under the same indices, with no private value in anything that can be shown of it.
    /// Its ids and history stay, so it suits pictures and reports, but no file of data.
    SnapshotPtr masked(const SnapshotPtr& graph) const;

private:
    bool isPrivate(Name field) const { return std::ranges::contains(m_private, field); }

    std::vector<Name> m_private;
    bool m_keepsSources = true;
};

} // namespace skein
