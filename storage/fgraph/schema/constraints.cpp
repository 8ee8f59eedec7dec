#include "storage/fgraph/schema/constraints.h"

namespace skein::fgraph {
namespace {

std::vector<Id> sortedIds(Rows rows)
{
    std::set<Id> ids;
    while (rows.next())
        ids.insert(rows.integer(0));
    return {ids.begin(), ids.end()};
}

void enforceShapes(const View& view, const std::vector<Fact>& asserted, const std::vector<Fact>& retracted)
{
    if (!view.select("1", "a=15").next())
        return;
    std::set<Id> touched;
    std::set<Id> redefined;
    for (const auto* facts : {&asserted, &retracted}) {
        for (const Fact& fact : *facts) {
            touched.insert(fact.entity);
            if (fact.attribute >= sys::ShapeRequired && fact.attribute <= sys::ShapeClosed)
                redefined.insert(fact.entity);
        }
    }
    for (const Id shape : redefined) {
        for (Rows members = view.select("e", "a=15 AND t=0 AND v=?2", shape); members.next();)
            touched.insert(members.integer(0));
    }
    ShapeChecker checker(view);
    const auto nameOf = [&](Id id) { return view.ids().label(id).brief(); };
    for (const Id entity : touched) {
        Rows shape = view.select("v", "e=?2 AND a=15", entity);
        if (!shape.next())
            continue;
        if (checker.countNonAttributes(shape.integer(0)) > 0)
            fail(Fault::Schema, "The shape ", nameOf(shape.integer(0)), " lists something that is not an attribute.");
        for (const Violation& violation : checker.violations(entity)) {
            if (checker.blamesEntity(violation))
                fail(Fault::Schema, nameOf(entity), " has the shape ", nameOf(violation.shape),
                     violation.kind == Violation::Kind::Required ? ", which requires " : ", which does not allow ",
                     nameOf(violation.attribute), ".");
        }
    }
}

} // namespace

const Shape& ShapeChecker::shape(Id id)
{
    if (const auto known = m_shapes.find(id); known != m_shapes.end())
        return known->second;
    Shape defined;
    for (const Fact& fact : m_view.facts("e=?2 AND +a BETWEEN 16 AND 18", id)) {
        if (fact.attribute == sys::ShapeClosed)
            defined.isClosed = fact.value.integer != 0;
        else
            (fact.attribute == sys::ShapeRequired ? defined.required : defined.allowed).insert(fact.value.integer);
    }
    return m_shapes[id] = std::move(defined);
}

std::vector<Id> ShapeChecker::shapes() const
{
    return sortedIds(m_view.select("e", "a IN (16,17,18)"));
}

std::vector<Id> ShapeChecker::shapedEntities() const
{
    return sortedIds(m_view.select("e", "a=15"));
}

std::vector<Violation> ShapeChecker::violations(Id entity)
{
    std::vector<Violation> found;
    const std::vector<Id> present = sortedIds(m_view.select("a", "e=?2", entity));
    for (const Id id : sortedIds(m_view.select("v", "e=?2 AND a=15", entity))) {
        const Shape& rules = shape(id);
        for (const Id attribute : rules.required) {
            if (rules.isClosed && !rules.allowed.contains(attribute))
                found.push_back({Violation::Kind::Definition, id, attribute});
        }
        for (const Id attribute : rules.required) {
            if (!std::ranges::binary_search(present, attribute))
                found.push_back({Violation::Kind::Required, id, attribute});
        }
        for (const Id attribute : present) {
            if (rules.isClosed && attribute >= firstUserId && !rules.allowed.contains(attribute))
                found.push_back({Violation::Kind::Allowed, id, attribute});
        }
    }
    return found;
}

bool ShapeChecker::blamesEntity(const Violation& violation)
{
    return violation.kind == Violation::Kind::Required ||
           !shape(violation.shape).required.contains(violation.attribute);
}

size_t ShapeChecker::countNonAttributes(Id shapeId)
{
    std::set<Id> listed = shape(shapeId).required;
    listed.insert(shape(shapeId).allowed.begin(), shape(shapeId).allowed.end());
    return size_t(
        std::ranges::count_if(listed, [this](Id id) { return !isAttributeName(m_view.ids().label(id).text()); }));
}

std::vector<std::string_view> declarationProblems(const View& view, Id attribute)
{
    const Declaration& declared = view.declaration(attribute);
    bool hasWrongType = declared.hasType() && !isTypeName(declared.type());
    std::vector<Id> entities;
    if (declared.hasType() || !declared.isMany()) {
        for (Rows rows = view.select("e,t", "a=?2", attribute); rows.next();) {
            entities.push_back(rows.integer(0));
            const int64_t tag = rows.integer(1);
            hasWrongType |= tag < 0 || tag > int64_t(Tag::Json) || !declared.accepts(Tag(tag));
        }
    }
    std::vector<std::string_view> problems;
    if (hasWrongType)
        problems.emplace_back("has an unknown type, or values of another type");
    if (!declared.isMany()) {
        std::ranges::sort(entities);
        if (std::ranges::adjacent_find(entities) != entities.end())
            problems.emplace_back("has several values for one entity, but is not declared as many");
    }
    const bool isVector = declared.type() == "vector";
    if (declared.isUnique() && (!declared.hasType() || declared.type() == "json" || isVector))
        problems.emplace_back("can be unique only with a declared type other than json and vector");
    if (declared.isUnique() && view.select("1", "a=?2 GROUP BY t,v HAVING count(*)>1", attribute).next())
        problems.emplace_back("is declared unique, but two entities share a value");
    if (declared.find(sys::Dims) &&
        (!isVector || declared.dimensions() <= 0 ||
         view.select("1", "a=?2 AND t=7 AND (SELECT length(data)/4 FROM fgraph_blobs WHERE hash=v)<>?3", attribute,
                     declared.dimensions())
             .next()))
        problems.emplace_back("can have dims only above zero, with the type vector, and with values of that size");
    if (declared.find(sys::VectorModel) && !isVector)
        problems.emplace_back("can have a vector model only with the type vector");
    return problems;
}

void enforceConstraints(const View& view, const std::vector<Fact>& asserted, const std::vector<Fact>& retracted)
{
    std::set<Id> redeclared;
    for (const auto* facts : {&asserted, &retracted}) {
        for (const Fact& fact : *facts) {
            if (isDeclarationField(fact.attribute))
                redeclared.insert(fact.entity);
        }
    }
    for (const Id attribute : redeclared) {
        if (const auto problems = declarationProblems(view, attribute); !problems.empty())
            fail(Fault::Schema, view.ids().label(attribute).brief(), " ", problems.front(), ".");
    }
    enforceShapes(view, asserted, retracted);
}

Json validate(const View& view, const Json& reference)
{
    // Both the codes and the messages are part of the protocol.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kinds = {{
        {"shape_definition", "closed shape does not allow one of its required attributes"},
        {"required", "required attribute is missing"},
        {"allowed", "attribute is not allowed by the closed shape"},
    }};
    const Id entity = view.resolve(reference);
    Json violations = Json::array();
    for (const Violation& violation : ShapeChecker(view).violations(entity)) {
        const auto [code, message] = kinds[size_t(violation.kind)];
        violations.push(Json::object({{"code", code},
                                      {"entity", view.ids().label(entity)},
                                      {"shape", view.ids().label(violation.shape)},
                                      {"attribute", view.ids().label(violation.attribute)},
                                      {"message", message}}));
    }
    return Json::object({{"basis_tx", view.basis()}, {"valid", violations.size() == 0}, {"violations", violations}});
}

} // namespace skein::fgraph
