#include "storage/fgraph/writing/request.h"

namespace skein::fgraph {
namespace {

bool isOperationWord(const Json& word)
{
    return word.is("assert") || word.is("retract") || word.is("cas");
}

bool isMissingSentinel(const Json& value)
{
    const Json* flag = value.only("missing");
    if (flag && !flag->isTrue())
        fail(Fault::Type, R"(An absent value is written exactly as {"missing":true}.)");
    return flag;
}

} // namespace

Request::Request(const View& view) : m_view(view), m_firstNewId(view.database().nextId()) {}

Declaration& Request::editableDeclaration(Id attribute)
{
    const auto [entry, isNew] = m_declarations.try_emplace(attribute);
    if (isNew && attribute < m_firstNewId)
        entry->second = m_view.declaration(attribute);
    return entry->second;
}

Id Request::allocate(const std::string& name)
{
    if (m_firstNewId >= INT64_MAX - Id(m_newNames.size()))
        fail(Fault::TooLarge, "This file has used up its entity numbers.");
    m_newNames.push_back(name);
    return m_firstNewId + Id(m_newNames.size()) - 1;
}

Id Request::known(const std::string& name) const
{
    const auto found = m_newIds.find(name);
    return found != m_newIds.end() ? found->second : m_view.ids().idOf(name);
}

Id Request::named(const std::string& name)
{
    if (const Id id = known(name))
        return id;
    checkEntityName(name);
    const Id id = m_newIds[name] = allocate(name);
    if (!name.contains('/'))
        m_tokens[name] = id;
    return id;
}

Id Request::attributeNamed(const Json& name)
{
    checkAttributeName(name);
    return named(name.text());
}

Id Request::temporary(const Json& token, Id owner)
{
    if (token.text().empty())
        fail(Fault::Type, "A temporary id is text of at least one character, unlike ", token.brief(), ".");
    Id& id = m_tokens[token.text()];
    if (!id)
        id = owner ? owner : allocate();
    if (owner && owner != id)
        fail(Fault::Conflict, "The temporary id ", token.brief(),
             " and the record's unique value mean different entities.");
    return id;
}

Id Request::requireOrdinary(Id entity) const
{
    const auto isTransaction = [&] {
        return m_view.ids().get(entity).name.empty() && m_view.database().isTransaction(entity);
    };
    if (entity <= genesisTx || (entity < m_firstNewId && isTransaction()))
        fail(Fault::Unsupported, m_view.ids().label(entity).brief(),
             " is a system entity or a transaction, which cannot be edited.");
    return entity;
}

Id Request::subject(const Json& selector)
{
    if (selector.isText())
        return requireOrdinary(named(selector.text()));
    const Json* token = selector.only("tmp");
    return requireOrdinary(token ? temporary(*token, 0) : m_view.resolve(selector));
}

Atom Request::encode(const Json& value, Id attribute)
{
    Atom atom = Atom::fromWire(value, [this](const Json& target) {
        if (target.isObject())
            return subject(target);
        return target.isText() ? named(target.text()) : m_view.resolve(target);
    });
    const Declaration& declared = declaration(attribute);
    checkType(atom, declared);
    if (atom.tag == Tag::Vector)
        m_view.checkDimensions(attribute, declared, atom.dimensions());
    return atom;
}

Atom Request::encodeNested(const Json& value, Id attribute)
{
    if (!value.isObject() || isWrapper(value))
        return encode(value, attribute);
    if (declaration(attribute).type() != "ref")
        fail(Fault::Type, "A nested record needs an attribute declared as ref. To store ", value.brief(),
             R"( as it is, wrap it in {"json":...}.)");
    const Id child = recordEntity(value);
    addFields(value, child);
    return Atom::ref(child);
}

void Request::declareVector(Id attribute, const Atom& value)
{
    if (value.tag != Tag::Vector)
        return;
    if (!declaration(attribute).hasType())
        append({Operation::Kind::Assert, attribute, sys::Type, Atom::text("vector")});
    if (!declaration(attribute).find(sys::Dims) && !m_view.storedDimensions(attribute))
        append({Operation::Kind::Assert, attribute, sys::Dims, Atom{Tag::Int, int64_t(value.dimensions())}});
}

std::vector<Id> Request::ownersOf(Id attribute, const Atom& value)
{
    for (; m_indexedOperations < m_operations.size(); ++m_indexedOperations) {
        const Operation& operation = m_operations[m_indexedOperations];
        if (operation.kind == Operation::Kind::Assert && operation.value)
            m_assertionsByValue[operation.value->hash() + size_t(operation.attribute)].push_back(m_indexedOperations);
    }
    std::vector<Id> owners;
    for (const size_t index : m_assertionsByValue[value.hash() + size_t(attribute)]) {
        if (const Operation& earlier = m_operations[index]; earlier.attribute == attribute && earlier.value == value)
            owners.push_back(earlier.entity);
    }
    if (Rows stored = m_view.select("e", "a=?2 AND t=?3 AND v=?4", attribute, value.tag, value); stored.next())
        owners.push_back(stored.integer(0));
    return owners;
}

Id Request::upsertOwner(const Json& record)
{
    Id owner = 0;
    for (const auto& [key, values] : record.members()) {
        const Id attribute = key == "id" ? 0 : known(key);
        if (!attribute || !declaration(attribute).isUnique())
            continue;
        for (const Json& value : values.isArray() ? std::span(values.items()) : std::span(&values, 1)) {
            std::vector<Id> owners;
            try {
                owners = ownersOf(attribute, encode(value, attribute));
            } catch (const Failure& failure) {
                // Such a value has no owner. It is a nested record, or is refused when it is asserted.
                if (failure.fault() != Fault::NotFound && failure.fault() != Fault::Type)
                    throw;
            }
            for (const Id candidate : owners) {
                if (owner && owner != candidate)
                    fail(Fault::Conflict, "The unique values in ", record.brief(), " belong to different entities.");
                owner = candidate;
            }
        }
    }
    return owner;
}

Id Request::recordEntity(const Json& record)
{
    const Id owner = upsertOwner(record);
    const Json* selector = record.find("id");
    if (!selector)
        return owner ? owner : allocate();
    if (const Json* token = selector->only("tmp"))
        return temporary(*token, owner);
    if (selector->isObject())
        fail(Fault::Type, R"(A record's id is a name, a number, a lookup or {"tmp":...}, not )", selector->brief(),
             ".");
    const Id entity = selector->isText() ? named(selector->text()) : m_view.resolve(*selector);
    if (owner && owner != entity)
        fail(Fault::Conflict, "A unique value given for ", selector->brief(), " belongs to another entity.");
    return requireOrdinary(entity);
}

std::span<const Json> Request::valuesOf(const Json& values, Id attribute, const Json& name)
{
    if (!values.isArray())
        return {&values, 1};
    if (!declaration(attribute).isMany())
        fail(Fault::Conflict, name.brief(),
             R"( holds one value. Declare it as many, or wrap the array in {"json":...}.)");
    return values.items();
}

void Request::addRecord(const Json& record)
{
    const Json* selector = record.only("id");
    if (selector && selector->isText())
        named(selector->text());
    else if (selector && !selector->isObject())
        m_view.resolve(*selector);
    else if (record.size() > 0 && !(selector && selector->only("tmp")))
        addFields(record, recordEntity(record));
}

void Request::addFields(const Json& record, Id entity)
{
    for (const auto& [key, values] : record.members()) {
        if (key == "id")
            continue;
        const Json name = key;
        const Id attribute = attributeNamed(name);
        for (const Json& value : valuesOf(values, attribute, name))
            append({Operation::Kind::Assert, entity, attribute, encodeNested(value, attribute)});
    }
}

void Request::addAssertion(const Json& entity, const Json& attribute, const Json& value)
{
    const Id subjectId = subject(entity);
    const Id attributeId = attributeNamed(attribute);
    append({Operation::Kind::Assert, subjectId, attributeId, encode(value, attributeId)});
}

void Request::addRetraction(const Json& entity, const Json* attribute, const Json* value)
{
    if (entity.isText() && !known(entity.text()))
        return;
    Operation retraction{Operation::Kind::Retract, subject(entity)};
    if (attribute) {
        if (!attribute->isText())
            fail(Fault::Schema, attribute->brief(), " is not the name of an attribute.");
        retraction.attribute = known(attribute->text());
        if (!retraction.attribute)
            return;
    }
    if (value)
        retraction.value = m_view.atom(*value, declaration(retraction.attribute));
    append(std::move(retraction));
}

void Request::addSwap(const Json& operation)
{
    Operation swap{Operation::Kind::Swap, requireOrdinary(m_view.resolve(operation[1]))};
    if (!operation[2].isText())
        fail(Fault::Type, operation[2].brief(), " is not the name of an attribute.");
    checkAttributeName(operation[2]);
    swap.attribute = m_view.resolveAttribute(operation[2].text());
    if (declaration(swap.attribute).isMany())
        fail(Fault::Schema, "cas needs an attribute with one value, and ", operation[2].brief(), " has many.");
    if (!isMissingSentinel(operation[3]))
        swap.expected = std::make_unique<Atom>(m_view.atom(operation[3], declaration(swap.attribute)));
    if (!isMissingSentinel(operation[4]))
        swap.value = encode(operation[4], swap.attribute);
    append(std::move(swap));
}

void Request::addOperation(const Json& operation)
{
    const size_t size = operation.items().size();
    if (operation[0].is("assert") && size == 4)
        addAssertion(operation[1], operation[2], operation[3]);
    else if (operation[0].is("retract") && size >= 2 && size <= 4)
        addRetraction(operation[1], size > 2 ? &operation[2] : nullptr, size > 3 ? &operation[3] : nullptr);
    else if (operation[0].is("cas") && size == 5)
        addSwap(operation);
    else
        fail(Fault::Type, operation.brief(),
             R"( is not a record, ["assert",e,a,v], ["retract",e,a?,v?] or ["cas",e,a,old,new].)");
}

void Request::add(const Json& data)
{
    const bool isList = data.isArray() && !isOperationWord(data[0]);
    for (const Json& item : isList ? std::span(data.items()) : std::span(&data, 1))
        item.isObject() ? addRecord(item) : addOperation(item);
}

void Request::addTransactionFact(const Json& attribute, const Json& values)
{
    const Id id = attributeNamed(attribute);
    if (id <= sys::Meta)
        fail(Fault::Schema, attribute.brief(), " cannot be set as a fact of the transaction.");
    for (const Json& value : valuesOf(values, id, attribute)) {
        Atom atom = encodeNested(value, id);
        std::vector<Atom>& earlier = m_transactionFacts[id];
        if (std::ranges::contains(earlier, atom))
            continue;
        if (!earlier.empty() && !declaration(id).isMany())
            fail(Fault::Conflict, attribute.brief(), " holds one value, and the transaction has two.");
        if (declaration(id).isUnique() && !ownersOf(id, atom).empty())
            fail(Fault::Conflict, "The unique value ", value.brief(), " belongs to another entity.");
        earlier.push_back(atom);
        append({Operation::Kind::Assert, thisTransaction, id, std::move(atom)});
    }
}

void Request::append(Operation operation)
{
    const bool isRetraction = operation.kind == Operation::Kind::Retract;
    if (!isRetraction && operation.value)
        declareVector(operation.attribute, *operation.value);
    if (!operation.attribute) {
        m_declarations[operation.entity] = {};
    } else if (isDeclarationField(operation.attribute) && operation.kind != Operation::Kind::Swap) {
        Declaration& declared = editableDeclaration(operation.entity);
        const Atom* current = declared.find(operation.attribute);
        if (!isRetraction && operation.value)
            declared.set(operation.attribute, *operation.value);
        else if (!operation.value || (current && *current == *operation.value))
            declared.clear(operation.attribute);
    }
    m_operations.push_back(std::move(operation));
}

} // namespace skein::fgraph
