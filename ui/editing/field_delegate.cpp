#include "ui/editing/field_delegate.h"

#include "model/story/linking.h"
#include "model/story/story_watch.h"
#include "ui/editing/property_dialog.h"
#include "ui/story/rename_dialog.h"
#include "ui/widgets/plain_widgets.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>

namespace skein {

namespace {

bool isOnePassage(const Snapshot& graph, const Selection& elements)
{
    return elements.single().kind == Kind::Node && holdsStory(graph) && isLivePassage(graph, elements.single().index);
}

} // namespace

FieldDelegate::FieldDelegate(Document& document, TargetOf targetOf, QObject* parent)
    : QStyledItemDelegate(parent), m_document(document), m_targetOf(std::move(targetOf))
{
}

QWidget* FieldDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem&, const QModelIndex& index) const
{
    const auto [elements, field] = m_targetOf(index);
    if (field.isEmpty() || !m_document.isEditable())
        return nullptr;
    if (field == keys::text() && isOnePassage(*m_document.graph(), elements)) {
        m_document.select(elements);
        // A panel may be floating, and so be a window of its own.
        for (const QObject* owner = parent; owner; owner = owner->parent()) {
            if (auto* write = owner->findChild<QAction*>("show.passage", Qt::FindDirectChildrenOnly))
                QMetaObject::invokeMethod(write, &QAction::trigger, Qt::QueuedConnection);
        }
        return nullptr;
    }
    bool differs = false;
    auto value = commonValue(*m_document.graph(), elements, field, differs);
    if (field == keys::directed() && !value)
        value = Value::boolean(true);
    const ValueKind kind = value.value_or(Value()).view().kind();
    const QString text = differs ? QString() : fieldText(field, value);
    if (constexpr qsizetype longestInACell = 120;
        !fields::isBuiltIn(field) &&
        (kind >= ValueKind::Bytes || text.size() > longestInACell || text.contains(u'\n'))) {
        openDialog(new PropertyDialog(parent->window(), m_document, elements, field));
        return nullptr;
    }

    if (kind == ValueKind::Boolean) {
        auto* choice = new QComboBox(parent);
        choice->addItems({QStringLiteral("true"), QStringLiteral("false")});
        choice->setCurrentIndex(choice->findText(text));
        auto* self = const_cast<FieldDelegate*>(this);
        connect(choice, &QComboBox::activated, self, [self, choice] {
            emit self->commitData(choice);
            emit self->closeEditor(choice);
        });
        m_editor = choice;
    } else {
        auto* line = new QLineEdit(text, parent);
        line->setPlaceholderText(field == fields::labels() ? tr("Person, Witness") : QString());
        m_editor = line;
    }
    m_editor->setObjectName("cellEditor");
    m_edit = {elements, field, {}, m_document.graph()};
    m_originalText = text;
    emit editingChanged(true);
    return m_editor;
}

void FieldDelegate::destroyEditor(QWidget* editor, const QModelIndex& index) const
{
    QStyledItemDelegate::destroyEditor(editor, index);
    if (editor != m_editor)
        return;
    m_editor = nullptr;
    m_edit = {};
    emit editingChanged(false);
}

void FieldDelegate::setModelData(QWidget* editor, QAbstractItemModel*, const QModelIndex&) const
{
    const auto* line = qobject_cast<QLineEdit*>(editor);
    const QString text = line ? line->text() : static_cast<QComboBox*>(editor)->currentText();
    if (editor == m_editor && std::exchange(m_originalText, text) != text)
        setFieldFromText(m_document, m_edit, text, editor->window());
}

void setFieldFromText(Document& document, FieldEdit edit, const QString& text, QWidget* parent)
{
    const Kind kind = edit.elements.nodes().empty() ? Kind::Edge : Kind::Node;
    const auto value = edit.field == keys::directed()
                           ? (text == u"false" ? std::optional(Value::boolean(false)) : std::nullopt)
                           : parseField(*edit.seen, {kind, edit.elements.indices(kind).front()}, edit.field, text);
    if (!value) {
        showProblem(parent, QObject::tr("That was not changed"), value.error().text());
        return;
    }
    edit.value = *value;
    commitField(document, edit, parent);
}

void commitField(Document& document, const FieldEdit& edit, QWidget* parent)
{
    const Snapshot& graph = *edit.seen;
    const auto isLink = [&](Index edge) {
        return graph.isLive({Kind::Edge, edge}) && isLinkEdge(graph, graph.version({Kind::Edge, edge}));
    };
    if (edit.field == keys::name() && isOnePassage(graph, edit.elements))
        askToRename(*parent->window(), document, edit.elements.single().index, fieldText(edit.field, edit.value));
    else if (edit.field == fields::type() && holdsStory(graph) && std::ranges::any_of(edit.elements.edges(), isLink))
        showProblem(parent, QObject::tr("That was not changed"),
                    QObject::tr("This arrow comes from a link. Change the link in the passage’s text instead."));
    else
        setField(document, edit);
}

} // namespace skein
