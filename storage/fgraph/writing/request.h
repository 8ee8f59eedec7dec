#pragma once

#include "storage/fgraph/file/view.h"

#include <absl/container/flat_hash_map.h>

namespace skein::fgraph {

/// The transaction itself, as the subject of an operation, before it has a number.
constexpr Id thisTransaction = 0;

struct Operation {
    enum class Kind { Assert, Retract, Swap };

    Kind kind = Kind::Assert;
    Id entity = 0;
    Id attribute = 0;               // zero retracts the whole entity
    std::optional<Atom> value = {}; // none retracts every value
    std::unique_ptr<Atom> expected = {};
};

/// Turns the input of one transaction into operations on numbered entities. It writes nothing.
class Request {
public:
    explicit Request(const View& view);

    /// A record, an operation, or a list of those.
    void add(const Json& data);
    void addTransactionFact(const Json& attribute, const Json& values);
    void addAssertion(const Json& entity, const Json& attribute, const Json& value);
    void addRetraction(const Json& entity, const Json* attribute, const Json* value);
    /// The entity that an operation is about, created if need be.
    Id subject(const Json& selector);

    const View& view() const { return m_view; }
    const std::vector<Operation>& operations() const { return m_operations; }
    /// With the declarations among the operations so far.
    const Declaration& declaration(Id attribute) { return editableDeclaration(attribute); }
    Id firstNewId() const { return m_firstNewId; }
    /// From firstNewId() on. An anonymous entity's name is empty.
    const std::vector<std::string>& newNames() const { return m_newNames; }
    /// Temporary ids and new plain names.
    const absl::flat_hash_map<std::string, Id>& tokens() const { return m_tokens; }

private:
    Declaration& editableDeclaration(Id attribute);
    Id allocate(const std::string& name = {});
    Id known(const std::string& name) const;
    Id named(const std::string& name);
    Id attributeNamed(const Json& name);
    Id temporary(const Json& token, Id owner);
    Id requireOrdinary(Id entity) const;
    Atom encode(const Json& value, Id attribute);
    Atom encodeNested(const Json& value, Id attribute);
    void declareVector(Id attribute, const Atom& value);
    std::vector<Id> ownersOf(Id attribute, const Atom& value);
    Id upsertOwner(const Json& record);
    Id recordEntity(const Json& record);
    std::span<const Json> valuesOf(const Json& values, Id attribute, const Json& name);
    void addRecord(const Json& record);
    void addFields(const Json& record, Id entity);
    void addOperation(const Json& operation);
    void addSwap(const Json& operation);
    void append(Operation operation);

    const View& m_view;
    Id m_firstNewId;
    std::vector<std::string> m_newNames;
    absl::flat_hash_map<std::string, Id> m_newIds;
    absl::flat_hash_map<std::string, Id> m_tokens;
    std::map<Id, Declaration> m_declarations;
    std::vector<Operation> m_operations;
    std::map<Id, std::vector<Atom>> m_transactionFacts;
    /// Positions of assertions by the hash of their value, filled only once an upsert asks.
    absl::flat_hash_map<size_t, std::vector<size_t>> m_assertionsByValue;
    size_t m_indexedOperations = 0;
};

} // namespace skein::fgraph
