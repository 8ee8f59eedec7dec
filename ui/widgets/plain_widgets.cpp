#include "ui/widgets/plain_widgets.h"

#include "storage/wording.h"
#include "ui/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QProgressBar>

namespace skein {
namespace {

/// Qt sizes a dialog for another width than it gets, and within two thirds of the screen, which pads or cuts its text.
class HeightKeeper : public QObject {
public:
    explicit HeightKeeper(QDialog& dialog) : QObject(&dialog), m_dialog(dialog)
    {
        dialog.ensurePolished();
        dialog.layout()->activate();
        if (const int width = std::max(dialog.minimumWidth(), dialog.sizeHint().width());
            !dialog.testAttribute(Qt::WA_Resized))
            dialog.resize(width, dialog.heightForWidth(width));
        dialog.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::LayoutRequest)
            m_dialog.resize(
                m_dialog.size().expandedTo({0, m_dialog.layout()->totalMinimumHeightForWidth(m_dialog.width())}));
        return false;
    }

private:
    QDialog& m_dialog;
};

QDialogButtonBox* fillMessageDialog(QDialog& dialog, const QString& title, const QString& text,
                                    const QStringList& lines)
{
    dialog.setObjectName("message");
    dialog.setWindowTitle(QStringLiteral("Skein"));
    dialog.setMinimumWidth(lines.isEmpty() ? 460 : 640);
    auto* layout = new QVBoxLayout(&dialog);
    layout->setContentsMargins(20, 18, 20, 16);
    layout->setSpacing(10);
    layout->addWidget(wrappedLabel(title, "heading"));
    if (!text.isEmpty()) {
        QLabel* body = wrappedLabel(text);
        body->setTextInteractionFlags(Qt::TextSelectableByMouse);
        layout->addWidget(body);
    }
    if (!lines.isEmpty()) {
        constexpr qsizetype mostShown = 1000;
        QStringList shown = lines.mid(0, mostShown);
        if (lines.size() > mostShown)
            shown << QObject::tr("… and %1 more.").arg(groupedNumber(size_t(lines.size() - mostShown)));
        auto* list = new QPlainTextEdit(shown.join(u'\n'));
        list->setReadOnly(true);
        list->setTabChangesFocus(true);
        list->setAccessibleName(title);
        // A spare line each, since any may wrap.
        list->setFixedHeight(int(std::min<qsizetype>(2 * shown.size(), 12)) * list->fontMetrics().lineSpacing() + 16);
        layout->addWidget(list);
    }
    auto* buttons = new QDialogButtonBox;
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    layout->addSpacing(6);
    layout->addWidget(buttons);
    return buttons;
}

void tellUser(QWidget* parent, const QString& title, const QString& text, const QStringList& lines)
{
    auto* dialog = new QDialog(parent);
    fillMessageDialog(*dialog, title, text, lines)
        ->addButton(QObject::tr("Close"), QDialogButtonBox::RejectRole)
        ->setFocus();
    openDialog(dialog);
}

} // namespace

QLabel* plainLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    if (role)
        label->setProperty("role", role);
    return label;
}

QLabel* wrappedLabel(const QString& text, const char* role)
{
    QLabel* label = plainLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(60);
    return label;
}

QString plainToolTip(const QString& text)
{
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QPushButton* pushButton(const char* name, const QString& text, const std::function<void()>& run)
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    QObject::connect(button, &QPushButton::clicked, button, run);
    return button;
}

QToolButton* iconButton(const char* name, const QString& iconName, const QString& text,
                        const std::function<void()>& run)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setIcon(icon(iconName));
    button->setText(text);
    button->setToolTip(text);
    button->setAccessibleName(text);
    QObject::connect(button, &QToolButton::clicked, button, run);
    return button;
}

QProgressBar* progressBar(int width)
{
    auto* bar = new QProgressBar;
    bar->setAccessibleName(QObject::tr("Progress"));
    bar->setTextVisible(false);
    bar->setFixedHeight(6);
    if (width > 0)
        bar->setFixedWidth(width);
    return bar;
}

void addKeys(QWidget& widget, const QList<QKeySequence>& keys, const std::function<void()>& run)
{
    auto* action = new QAction(&widget);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(action, &QAction::triggered, &widget, run);
    widget.addAction(action);
}

QTreeWidget* listWidget(const char* name, const QString& accessibleName, const QStringList& columns)
{
    auto* list = new QTreeWidget;
    setUpList(*list, name, accessibleName, columns);
    return list;
}

void setUpList(QTreeWidget& list, const char* name, const QString& accessibleName, const QStringList& columns)
{
    list.setObjectName(name);
    list.setAccessibleName(accessibleName);
    list.setHeaderLabels(columns);
    list.setHeaderHidden(columns.first().isEmpty());
    list.setRootIsDecorated(false);
    list.setUniformRowHeights(true);
    list.setAllColumnsShowFocus(true);
    list.setFrameShape(QFrame::NoFrame);
}

void openDialog(QDialog* dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (dialog->layout() && dialog->hasHeightForWidth())
        new HeightKeeper(*dialog);
    dialog->open();
}

void showProblem(QWidget* parent, const QString& title, const QString& text)
{
    tellUser(parent, title, text, {});
}

void showLines(QWidget* parent, const QString& title, const QStringList& lines)
{
    tellUser(parent, title, {}, lines);
}

QDialog* askUser(QWidget* parent, const QString& title, const QString& text,
                 const std::vector<std::pair<QString, std::function<void()>>>& choices, const QStringList& details,
                 const QString& cancel)
{
    auto* dialog = new QDialog(parent);
    QDialogButtonBox* buttons = fillMessageDialog(*dialog, title, text, details);
    for (const auto& choice : choices) {
        QPushButton* button = pushButton("choice", choice.first, [dialog, run = choice.second] {
            dialog->accept();
            run();
        });
        buttons->addButton(button, QDialogButtonBox::AcceptRole);
        if (&choice == &choices.front()) {
            button->setDefault(true);
            button->setFocus();
        }
    }
    buttons->addButton(cancel, QDialogButtonBox::RejectRole);
    openDialog(dialog);
    return dialog;
}

} // namespace skein
