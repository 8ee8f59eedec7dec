#include "ui/crystal/crystal_actions.h"

#include "storage/crystal_directory.h"
#include "storage/wording.h"
#include "ui/crystal/schema_dialog.h"
#include "ui/icons.h"

#include <QFormLayout>
#include <QMenu>
#include <QSpinBox>
#include <QToolBar>

namespace skein {

CrystalActions::CrystalActions(QWidget& window, ActionRegistry& actions, Document& document, StoreOpener& opener)
    : QObject(&window), m_window(window), m_actions(actions), m_document(document), m_opener(opener)
{
    const auto isCrystal = [this] { return m_document.isOpen() && m_document.store()->crystal(); };
    const auto isOwn = [this, isCrystal] { return isCrystal() && !m_document.store()->crystal()->isFollower(); };
    const auto isNamed = [this, isOwn] { return isOwn() && !m_name.isEmpty(); };
    actions.add({.id = "crystal.schema",
                 .text = tr("Crystal &Schema…"),
                 .menu = "store/37",
                 .icon = "schema",
                 .enabled = isOwn,
                 .suitsStore = isCrystal,
                 .run = [this] { openDialog(new SchemaDialog(m_window, m_document)); }});
    actions.add({.id = "crystal.settings",
                 .text = tr("Crystal Chec&kpoints…"),
                 .menu = "store/37",
                 .enabled = isOwn,
                 .suitsStore = isCrystal,
                 .run = [this] { askForSettings(); }});
    actions.add({.id = "crystal.create",
                 .text = tr("New Named &Graph…"),
                 .menu = "store/37",
                 .icon = "add",
                 .enabled = isOwn,
                 .suitsStore = isCrystal,
                 .run = [this] { askToCreate(); }});
    actions.add({.id = "crystal.rename",
                 .text = tr("Rename This Graph…"),
                 .menu = "store/37",
                 .icon = "pencil",
                 .enabled = isNamed,
                 .suitsStore = isCrystal,
                 .run = [this] { askToRename(); }});
    actions.add({.id = "crystal.delete",
                 .text = tr("Delete This Graph…"),
                 .menu = "store/37",
                 .icon = "trash",
                 .enabled = isNamed,
                 .suitsStore = isCrystal,
                 .run = [this] { askToDelete(); }});
    connect(&document, &Document::storeChanged, this, [this] {
        m_name.clear();
        m_switcherPlace->setVisible(false);
        listGraphs();
    });
    connect(&document.sync(), &StoreSync::passEnded, this, &CrystalActions::listGraphs);
}

void CrystalActions::addSwitcherTo(QToolBar& bar)
{
    m_switcher = new QToolButton;
    m_switcher->setObjectName("graphSwitcher");
    m_switcher->setIcon(icon("graph"));
    m_switcher->setAccessibleName(tr("Graph"));
    m_switcher->setToolTip(tr("The graphs in this Crystal directory"));
    m_switcher->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_switcher->setPopupMode(QToolButton::InstantPopup);
    auto* menu = new QMenu(m_switcher);
    m_switcher->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillSwitcher(*menu); });
    m_switcherPlace = bar.addWidget(m_switcher);
    m_switcherPlace->setVisible(false);
}

void CrystalActions::listGraphs()
{
    m_listingJob.cancel();
    if (!m_document.isOpen() || !m_document.store()->crystal())
        return;
    m_listingJob.run(
        [path = m_document.info().path](ProgressSpan) {
            const crystal::NamedGraphs graphs(Device::current(), path);
            const auto names = graphs.names();
            return std::pair(graphs.nameOf(path), names ? *names : QStringList());
        },
        [this](const std::pair<QString, QStringList>& listed) {
            std::tie(m_name, m_names) = listed;
            m_switcher->setText(m_name.isEmpty() ? tr("Default graph") : withoutMnemonics(m_name));
            m_switcherPlace->setVisible(true);
            m_actions.refresh();
        });
}

void CrystalActions::fillSwitcher(QMenu& menu)
{
    menu.clear();
    for (const QString& name : QStringList{QString()} + m_names) {
        QAction* choice =
            menu.addAction(name.isEmpty() ? tr("Default graph") : withoutMnemonics(name), this, [this, name] {
                changeGraphs(tr("That could not be opened"), [name](const crystal::NamedGraphs&) { return name; });
            });
        choice->setCheckable(true);
        choice->setChecked(name == m_name);
    }
    m_actions.fill(menu, {"", "crystal.create", "crystal.rename", "crystal.delete"});
}

void CrystalActions::changeGraphs(const QString& failureTitle,
                                  const std::function<Result<QString>(const crystal::NamedGraphs&)>& change)
{
    m_opener.replaceStore(tr("Switching…"), failureTitle,
                          [change](Store& store, ProgressSpan progress) -> Result<std::unique_ptr<Store>> {
                              const crystal::NamedGraphs graphs(Device::current(), store.info().path);
                              SKEIN_LET(name, change(graphs));
                              return Store::open(graphs.pathOf(name), {}, progress);
                          });
}

void CrystalActions::askToCreate()
{
    askForText(
        &m_window,
        {"graphName", tr("New named graph"),
         tr("It is kept in the same directory, apart from the others. Use letters, digits, hyphens and underscores."),
         tr("Create")},
        [this](const QString& name) {
            changeGraphs(tr("The graph could not be created"),
                         [name](const crystal::NamedGraphs& graphs) -> Result<QString> {
                             SKEIN_TRY(graphs.create(name));
                             return name;
                         });
        });
}

void CrystalActions::askToRename()
{
    askForText(&m_window,
               {"graphName", tr("Rename this graph"), tr("Programs that open it by name will need the new one."),
                tr("Rename"), m_name},
               [this](const QString& name) {
                   changeGraphs(tr("The graph was not renamed"),
                                [former = m_name, name](const crystal::NamedGraphs& graphs) -> Result<QString> {
                                    SKEIN_TRY(name == former ? Status() : graphs.rename(former, name));
                                    return name;
                                });
               });
}

void CrystalActions::askToDelete()
{
    askUser(&m_window, tr("Delete the graph %1?").arg(inQuotes(m_name)),
            tr("Its files move to the folder “deleted-graphs” in the same directory, where you can open them or remove "
               "them for good."),
            {{tr("Delete"), [this] {
                  changeGraphs(tr("The graph was not deleted"),
                               [name = m_name](const crystal::NamedGraphs& graphs) -> Result<QString> {
                                   SKEIN_TRY(graphs.remove(name));
                                   return QString();
                               });
              }}});
}

void CrystalActions::askForSettings()
{
    constexpr qint64 mebibyte = 1 << 20;
    const auto ask = [this](const CheckpointSettings& settings) {
        auto* dialog = new FormDialog(&m_window, "checkpointDialog", tr("Checkpoints"), tr("Save"));
        dialog->body().addWidget(
            wrappedLabel(tr("Every edit is saved at once in a log. A checkpoint folds the log into the graph's main "
                            "file, so that it opens quickly. These settings are for this graph on this device."),
                         "faint"));
        auto* form = new QFormLayout;
        dialog->body().addLayout(form);
        const auto addField = [form](const char* name, const QString& label, const QString& unit, qint64 value) {
            auto* field = new QSpinBox;
            field->setObjectName(name);
            field->setRange(0, 1'000'000);
            field->setSuffix(unit);
            field->setSpecialValueText(tr("Never"));
            field->setValue(int(std::min<qint64>(value, field->maximum())));
            form->addRow(label, field);
            return field;
        };
        QSpinBox* seconds = addField("flushInterval", tr("&After an edit, within"), tr(" s"), settings.flushSeconds);
        QSpinBox* size = addField("maxWalBytes", tr("&When the log reaches"), tr(" MiB"),
                                  (settings.maxWalBytes + mebibyte - 1) / mebibyte);
        for (QSpinBox* field : {seconds, size})
            connect(field, &QSpinBox::valueChanged, dialog,
                    [=] { dialog->setAcceptable(seconds->value() > 0 || size->value() > 0); });
        connect(dialog, &QDialog::accepted, this, [this, seconds, size] {
            m_job.run(
                [store = m_document.store(), chosen = CheckpointSettings{seconds->value(), size->value() * mebibyte}](
                    ProgressSpan) { return store->crystal()->setSettings(chosen); },
                [this](const Status& saved) {
                    if (!saved)
                        showProblem(&m_window, tr("The settings were not saved"), saved.error().text());
                });
        });
        openDialog(dialog);
    };
    m_job.run([store = m_document.store()](ProgressSpan) { return store->crystal()->settings(); }, ask);
}

} // namespace skein
