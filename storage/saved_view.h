#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"

namespace skein {

/// In canvas units, with y downwards.
struct Spot {
    double x = 0;
    double y = 0;

    /// Nothing unless both are numbers within reach.
    static std::optional<Spot> of(std::optional<double> x, std::optional<double> y);
    friend bool operator==(Spot, Spot) = default;
};

using Rgb = uint32_t;
/// "#rgb" or "#rrggbb"; an alpha after those is ignored.
std::optional<Rgb> parseColour(std::string_view text);
std::string colourText(Rgb colour);

/// How a node, edge or group was drawn in the file that it came from.
struct Look {
    std::optional<Spot> centre = {}; // where it starts out; unlike a pin, a new layout may move it
    std::optional<Spot> size = {};
    std::optional<Rgb> colour = {};
    Content hints = {}; // what only other programs draw, kept for exports to them

    static Look from(ContentView content);
    static Look of(const Snapshot& graph, const Uuid& owner);
    bool isEmpty() const { return !centre && !size && !colour && hints.properties.empty(); }

    Content content() const;
};

/// The stored looks of the live nodes and edges.
class Looks {
public:
    explicit Looks(const Snapshot& graph);

    /// Empty if it has none.
    ContentView operator[](ElementRef element) const
    {
        return element.index < m_contents[element.kind].size() ? m_contents[element.kind][element.index]
                                                               : ContentView();
    }
    bool hasAny(Kind kind) const { return !m_contents[kind].empty(); }

private:
    PerKind<std::vector<ContentView>> m_contents;
};

/// A named box around nodes and other groups.
struct NodeGroup {
    Uuid id = {};
    std::string key = {}; // its id in the file that it came from
    std::string name = {};
    std::optional<Uuid> parent = {};
    std::vector<Uuid> members = {}; // without those of the groups inside it
    Look look = {};
    Content fields = {};

    /// Outer groups come before those inside them, and every parent is among them.
    static std::vector<NodeGroup> allOf(const Snapshot& graph);
    static std::string keyOf(const Uuid& id);
    void addTo(ChangeSet& changes) const;
};

/// The view elements that belong to one node or edge. docs/graph-files.md lists their stored form.
enum class ViewPart { Pin, Look };

std::string viewKey(ViewPart part, const Uuid& owner);
/// Whose `part` the view element is, if it is one.
std::optional<Uuid> viewOwner(ViewPart part, const Snapshot& graph, Index view);
/// The position in a pin or a look.
std::optional<Spot> positionIn(ContentView content);
std::optional<Rgb> colourIn(ContentView content);
void addViewPart(ChangeSet& changes, ViewPart part, const Uuid& owner, const Look& look);

} // namespace skein
