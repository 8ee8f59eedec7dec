#pragma once

#include "storage/graph/change_set.h"

namespace skein::test {

inline void putNode(ChangeSet& changes, std::string_view id, const Content& content)
{
    changes.add(Change().named(id), content);
}

inline void putEdge(ChangeSet& changes, std::string_view id, std::string_view type, std::string_view from,
                    std::string_view to, const Content& content = {})
{
    changes.add(
        Change{.kind = Kind::Edge, .type = Name(type), .from = Uuid::forId(from), .to = Uuid::forId(to)}.named(id),
        content);
}

inline void putVector(ChangeSet& changes, std::string_view owner, std::string_view property,
                      std::span<const float> values)
{
    changes.add(Change::vectorOf(Uuid::forId(owner), Name(property)),
                Content().set(keys::value(), Value::vector(values)));
}

} // namespace skein::test
