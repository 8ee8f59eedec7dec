#pragma once

#include "storage/fgraph/file/format.h"

namespace skein::fgraph {

/// The system attributes that declare an attribute, with their keys in a schema manifest.
constexpr std::array<std::pair<Id, std::string_view>, 7> declarationFields = {{{sys::Many, "many"},
                                                                               {sys::Unique, "unique"},
                                                                               {sys::NoHistory, "nohistory"},
                                                                               {sys::Type, "type"},
                                                                               {sys::Dims, "dims"},
                                                                               {sys::Doc, "doc"},
                                                                               {sys::VectorModel, "vector_model"}}};

constexpr bool isDeclarationField(Id attribute)
{
    return (attribute >= sys::Many && attribute <= sys::Doc) || attribute == sys::VectorModel;
}

/// What is declared of one attribute.
class Declaration {
public:
    void set(Id field, const Atom& value) { m_fields[field] = value; }
    void clear(Id field) { m_fields.erase(field); }
    const Atom* find(Id field) const
    {
        const auto found = m_fields.find(field);
        return found == m_fields.end() ? nullptr : &found->second;
    }
    /// Null if the field is not declared.
    Json wire(Id field) const
    {
        return find(field) ? find(field)->toWire([](Id id) { return Json(id); }) : Json();
    }

    bool hasType() const { return find(sys::Type); }
    std::string_view type() const { return hasType() ? find(sys::Type)->data : std::string_view(); }
    bool accepts(Tag tag) const { return !hasType() || type() == typeName(tag); }
    bool isMany() const { return number(sys::Many); }
    bool isUnique() const { return number(sys::Unique); }
    int64_t dimensions() const { return number(sys::Dims); }
    bool dropsHistory() const
    {
        return find(sys::NoHistory) ? number(sys::NoHistory) != 0 : type() == "vector" || find(sys::Dims);
    }

private:
    int64_t number(Id field) const { return find(field) ? find(field)->integer : 0; }

    std::map<Id, Atom> m_fields;
};

} // namespace skein::fgraph
