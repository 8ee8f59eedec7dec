#pragma once

#include "storage/fgraph/file/view.h"

#include <set>

namespace skein::fgraph {

struct Shape {
    std::set<Id> required;
    std::set<Id> allowed;
    bool isClosed = false;
};

struct Violation {
    enum class Kind { Definition, Required, Allowed };

    Kind kind;
    Id shape;
    Id attribute;
};

/// Checks entities against their shapes, reading each shape once.
class ShapeChecker {
public:
    explicit ShapeChecker(const View& view) : m_view(view) {}

    const Shape& shape(Id id);
    /// Entities that define a shape, in order.
    std::vector<Id> shapes() const;
    /// Entities that have a shape, in order.
    std::vector<Id> shapedEntities() const;
    std::vector<Violation> violations(Id entity);
    /// Whether a violation is the entity's fault, rather than a contradiction within its shape.
    bool blamesEntity(const Violation& violation);
    size_t countNonAttributes(Id shapeId);

private:
    const View& m_view;
    std::map<Id, Shape> m_shapes;
};

/// The ways in which an attribute's declaration contradicts itself or the attribute's values.
std::vector<std::string_view> declarationProblems(const View& view, Id attribute);
/// A SchemaError if these changes, which `view` includes, break a declaration or a shape.
void enforceConstraints(const View& view, const std::vector<Fact>& asserted, const std::vector<Fact>& retracted);
/// `basis_tx`, `valid` and `violations`.
Json validate(const View& view, const Json& reference);

} // namespace skein::fgraph
