#include "storage/fgraph/reading/datoms.h"

#include "storage/fgraph/values/digest.h"

namespace skein::fgraph {
namespace {

constexpr size_t maxCursorBytes = 4096;
constexpr auto cursorEncoding = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

/// Builds and runs the SQL for one page. Its rows are those of fgraph_facts, then the event's transaction and `added`.
class DatomPager {
public:
    DatomPager(const View& view, const DatomRequest& request) : m_view(view), m_request(request), m_basis(view.basis())
    {
        m_fields = request.index.substr(0, request.index.size() - 1);
        m_state = Json::object({{"v", formatVersion},
                                {"index", request.index},
                                {"source", request.source},
                                {"args", hexText(sha256(request.components.canonical()))}});
        for (const char field : m_fields)
            m_order.append(1, field).append(",");
        m_order += "t,event_tx,added,id";
        if (request.cursor)
            resume(decodeCursor(*request.cursor));
    }

    Json page()
    {
        Json result = Json::object({{"basis_tx", m_basis}, {"items", Json::array()}, {"next_cursor", {}}});
        if (!restrictToPrefix())
            return result;
        Rows rows = select();
        Fact fact;
        Json seek;
        while (rows.next()) {
            if (int64_t(result["items"].size()) == m_request.limit) {
                result.set("next_cursor", cursorAfter(fact, seek[0], seek[1]));
                break;
            }
            readFact(m_view.sql(), rows, fact);
            seek = Json::array(rows.integer(7), rows.integer(8));
            result.slot("items").push(Json::object({{"e", m_view.ids().label(fact.entity)},
                                                    {"a", m_view.ids().label(fact.attribute)},
                                                    {"v", m_view.render(fact.value)},
                                                    {"tx", seek[0]},
                                                    {"added", seek[1].integer() != 0},
                                                    {"fact_id", fact.id}}));
        }
        return result;
    }

private:
    [[noreturn]] static void refuseCursor()
    {
        fail(Fault::Query, "This cursor does not belong to this request or this view. Start again without it.");
    }

    void resume(const Json& state)
    {
        for (const auto& [key, value] : m_state.members()) {
            if (state[key].canonical() != value.canonical())
                refuseCursor();
        }
        m_basis = state["basis"].integer();
        if (m_basis > m_view.basis() || !m_view.database().isTransaction(m_basis) || state["seek"].items().size() != 7)
            refuseCursor();
        for (const Json& part : state["seek"].items()) {
            if (m_seek.size() == m_fields.find('v'))
                m_seek.push_back(storedValue(part, state["seek"][6].integer()));
            else if (part.isInteger())
                m_seek.push_back({Tag::Int, part.integer()});
            else
                refuseCursor();
        }
    }

    Atom storedValue(const Json& part, int64_t factId) const
    {
        if (part.isText())
            return {Tag::Text, 0, 0, part.text()};
        if (part.isInteger() || part.isFloat())
            return m_view.atom(part);
        if (const auto bytes = parseBase64(part["bytes"].text()); bytes && part.only("bytes"))
            return {Tag::Bytes, 0, 0, *bytes};
        const auto facts = selectFacts(m_view.sql(), "id=?", factId);
        if (!part.isNull() || facts.empty())
            refuseCursor();
        return facts.front().value;
    }

    std::string cursorAfter(const Fact& fact, const Json& tx, const Json& added)
    {
        const Atom& value = fact.value;
        Json stored = value.tag == Tag::Float ? Json(value.real) : Json(value.integer);
        if (value.tag == Tag::Text || value.tag == Tag::Json)
            stored = value.data;
        else if (value.tag == Tag::Bytes || value.isIndirect())
            stored = Json::object({{"bytes", base64Text(value.isIndirect() ? value.key : value.data)}});
        // A long JSON value would not fit in a cursor, so it is read from its fact again.
        if (stored.canonical().size() > maxCursorBytes * 5 / 8)
            stored = {};
        Json seek;
        for (const char field : m_fields)
            seek.push(field == 'v' ? stored : Json(field == 'e' ? fact.entity : fact.attribute));
        for (const Json& part : {Json(int(value.tag)), tx, added, Json(fact.id)})
            seek.push(part);
        m_state.set("basis", m_basis);
        m_state.set("seek", std::move(seek));
        return encodeCursor(m_state);
    }

    void require(std::string_view column, Atom value)
    {
        m_conditions.append(" AND ").append(column).append("?");
        m_arguments.push_back(std::move(value));
    }

    /// Returns false if the prefix names an entity that does not exist.
    bool restrictToPrefix()
    {
        Id attribute = 0;
        for (size_t position = 0; position < m_request.components.size(); ++position) {
            const Json& component = m_request.components[position];
            const char field = position < m_fields.size() ? m_fields[position] : '\0';
            if (position == 4) {
                if (!component.isBool())
                    fail(Fault::Query, "The last component says whether the fact was added, so it is a boolean.");
                require("added=", Atom::boolean(component.isTrue()));
            } else if (field == 'v') {
                const bool isBareRef = position == 0 && !component.only("ref");
                const Atom value = isBareRef ? Atom::ref(m_view.resolve(component))
                                             : m_view.atom(component, m_view.at(m_basis).declaration(attribute));
                require("t=", {Tag::Int, int64_t(value.tag)});
                require("v=", value);
            } else {
                const Id id = m_view.find(component);
                if (!id)
                    return false;
                attribute = field == 'a' ? id : attribute;
                require(field ? std::string{field, '='} : "event_tx=", Atom::ref(id));
            }
        }
        return true;
    }

    Rows select()
    {

        if (!m_seek.empty()) {
            m_conditions += " AND (" + m_order + ")>(?,?,?,?,?,?,?)";
            m_arguments.insert(m_arguments.end(), m_seek.begin(), m_seek.end());
        }
        const bool isHistory = m_request.source == "history";
        const bool isLive = !isHistory && !m_view.sql().number("SELECT 1 FROM fgraph_facts WHERE rx>?", m_basis);
        // Two of the indices hold only live facts.
        std::string facts = " FROM fgraph_facts ";
        if (isLive || m_request.index == "avet")
            facts += "INDEXED BY fgraph_" + m_request.index;
        else if (m_request.index == "eavt")
            facts += "INDEXED BY fgraph_hist";
        facts += m_request.index == "vaet" ? " WHERE t=0 AND " : " WHERE ";
        std::string events = "SELECT *,tx AS event_tx,1 AS added" + facts + "+tx<=?1";
        if (isHistory)
            events += " UNION ALL SELECT *,rx,0" + facts + "+rx<=?1";
        else
            events += isLive ? " AND rx IS NULL" : " AND (+rx IS NULL OR +rx>?1)";
        Rows rows = m_view.sql().select(
            "SELECT * FROM (" + events + ") WHERE 1" + m_conditions + " ORDER BY " + m_order + " LIMIT ?", m_basis);
        for (const Atom& argument : m_arguments)
            rows.bind(argument);
        rows.bind(m_request.limit + 1);
        return rows;
    }

    const View& m_view;
    const DatomRequest& m_request;
    Id m_basis;
    std::string m_fields;
    std::string m_order;
    Json m_state;
    std::vector<Atom> m_seek;
    std::string m_conditions;
    std::vector<Atom> m_arguments;
};

} // namespace

std::string encodeCursor(const Json& state)
{
    return QByteArray::fromStdString(state.canonical()).toBase64(cursorEncoding).toStdString();
}

Json decodeCursor(const std::string& cursor)
{
    Json state;
    const bool isSound =
        cursor.size() <= maxCursorBytes && attempt([&] {
            state =
                Json::parse(QByteArray::fromBase64(QByteArray::fromStdString(cursor), cursorEncoding).toStdString());
            state = encodeCursor(state) == cursor ? state : Json();
        });
    if (!isSound || !state.isObject())
        fail(Fault::Query, "This is not a cursor. Pass on the one from the previous page unchanged.");
    return state;
}

Json datoms(const View& view, const DatomRequest& request)
{
    if (request.index != "eavt" && request.index != "avet" && request.index != "vaet")
        fail(Fault::Query, "The index is eavt, avet or vaet.");
    if (request.source != "current" && request.source != "history")
        fail(Fault::Query, "The source is current or history.");
    if (!request.components.isArray() || request.components.size() > 5)
        fail(Fault::Query, "The components are an array of at most five.");
    if (request.limit < 1 || request.limit > 1000)
        fail(Fault::Query, "The limit is from 1 to 1000.");
    return DatomPager(view, request).page();
}

} // namespace skein::fgraph
