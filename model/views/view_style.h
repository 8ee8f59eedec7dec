#pragma once

#include "storage/graph/change_set.h"
#include "storage/graph/snapshot.h"

namespace skein {

/// How the canvas shows the graph. Saved as a view element of the store once a user changes it.
struct ViewStyle {
    enum class Colouring { Automatic, Label, Community, Imported };

    Colouring colouring = Colouring::Automatic;
    bool sizeByDegree = true;
    bool showNames = true;
    bool showIcons = true;   // that go with labels
    Name colourMeasure = {}; // the keys of measures, which go before the choices above
    Name sizeMeasure = {};
    Name summed = {}; // of the edges in a bundle

    static ViewStyle of(const Snapshot& graph);
    void addTo(ChangeSet& changes) const;

    friend bool operator==(const ViewStyle&, const ViewStyle&) = default;
};

} // namespace skein
