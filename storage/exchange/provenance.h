#pragma once

#include "storage/graph/element.h"

namespace skein {

/// A passage as its file spelled it, kept only where Skein would write it otherwise.
namespace keys {
Name spelledHeader();
Name spelledBody();
} // namespace keys

/// True for the properties that say where an element was imported from. They are no part of what it claims.
bool isProvenanceKey(Name key);

/// Where an element was imported from. The text belongs to the element.
struct Provenance {
    std::string_view file; // without its folder
    int64_t row = 0;
    std::string_view time;    // ISO 8601
    std::string_view updates; // the identity of the import that this one carried on, if any

    static std::optional<Provenance> of(ContentView content);
    /// The same for a first import and all its updates.
    std::string identity() const;
    friend bool operator==(const Provenance&, const Provenance&) = default;
};

/// Puts one file's provenance on one element after another.
class ProvenanceWriter {
public:
    explicit ProvenanceWriter(const Provenance& provenance);
    /// Valid until the next call.
    ContentView addTo(ContentView content, int64_t row);

private:
    std::string m_shared;
    std::string m_packed;
};

/// The result points into `out`.
ContentView packWithoutProvenance(std::string& out, ContentView content);
bool isSameButForProvenance(Change a, Change b);

} // namespace skein
