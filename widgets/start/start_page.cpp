#include "start/start_page.h"

#include "common/appearance.h"
#include "common/background.h"
#include "common/wording.h"
#include "language/translated.h"
#include "lesson/lesson_list.h"
#include "start/machine_view.h"
#include "start/recent_studies.h"
#include "start/recorded_studies.h"
#include "support/text.h"
#include "task/loader.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace warpsmith::ui {

namespace {

QPushButton* buttonFor(QAction* action) {
    // The menu's mnemonics would clash with the menu bar's.
    auto* button = new QPushButton(action->iconText());
    button->setObjectName(action->objectName());
    button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

} // namespace

StartPage::StartPage(Background& background, const Preferences& preferences,
                     const std::filesystem::path& stateFolder, const QList<QAction*>& openers,
                     QAction* setUp)
    : recent_(new RecentStudies(preferences, background)), tasks_(new QTreeWidget),
      machine_(new MachineView(background)) {
    QLabel* title = headingLabel(tr("Warpsmith"));
    QFont font = title->font();
    font.setPointSizeF(font.pointSizeF() * 2.2);
    title->setFont(font);
    QLabel* about = noteLabel(Tone::Plain);
    about->setText(
        tr("Agents write and tune GPU kernels from hardware feedback. You accept, edit or "
           "veto each step. To tune your own, drop its CUDA or PyTorch file here."));
    auto* buttons = new QHBoxLayout;
    for (QAction* action : openers) {
        QPushButton* button = buttonFor(action);
        button->setDefault(action == openers.front());
        buttons->addWidget(button);
    }
    buttons->addStretch();
    buttons->addWidget(buttonFor(setUp));

    auto* lessons = new LessonList(background, stateFolder);
    connect(lessons, &LessonList::chosen, this, &StartPage::chosen);
    auto* side = new QVBoxLayout;
    side->addWidget(headingLabel(tr("Learn from a lesson")));
    side->addWidget(lessons, 4);
    side->addSpacing(8);
    side->addWidget(headingLabel(tr("What this machine can do")));
    side->addWidget(machine_, 3);
    auto* columns = new QHBoxLayout;
    columns->addLayout(makeWork(background), 1);
    columns->addSpacing(16);
    columns->addLayout(side, 1);

    auto* sheet = new QWidget;
    sheet->setMaximumSize(1400, 900);
    auto* layout = new QVBoxLayout(sheet);
    layout->setSpacing(8);
    layout->addWidget(title);
    layout->addWidget(about);
    layout->addLayout(buttons);
    layout->addSpacing(8);
    layout->addLayout(columns, 1);
    (new QHBoxLayout(this))->addWidget(sheet);
    setFocusProxy(tasks_);
    listTasks(background);
}

QBoxLayout* StartPage::makeWork(Background& background) {
    tasks_->setObjectName("tasks");
    tasks_->setAccessibleName(tr("Bundled tasks"));
    tasks_->setColumnCount(3);
    tasks_->setHeaderHidden(true);
    tasks_->setRootIsDecorated(false);
    tasks_->setAlternatingRowColors(true);
    tasks_->setAllColumnsShowFocus(true);
    tasks_->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    tasks_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    const auto choose = [this] {
        if (const QTreeWidgetItem* item = tasks_->currentItem()) {
            emit chosen(item->text(0));
        }
    };
    connect(tasks_, &QTreeWidget::itemActivated, this, choose);
    connect(recent_, &RecentStudies::chosen, this, &StartPage::chosen);
    auto* recorded = new RecordedStudies(background);
    connect(recorded, &RecordedStudies::chosen, this, &StartPage::chosen);
    auto* open = new QPushButton(tr("Open the selected task"));
    connect(open, &QPushButton::clicked, this, choose);

    auto* column = new QVBoxLayout;
    column->addWidget(recent_);
    column->addWidget(headingLabel(tr("Start from a bundled task")));
    column->addWidget(tasks_, 1);
    column->addWidget(open, 0, Qt::AlignLeft);
    column->addWidget(recorded);
    return column;
}

void StartPage::showEvent(QShowEvent*) {
    recent_->refresh();
}

void StartPage::listTasks(Background& background) {
    background.run(
        this,
        [this]() -> Background::Delivery {
            QList<QStringList> rows;
            for (const std::string& name : bundledTaskNames()) {
                const Task task = loadTask(name);
                rows << QStringList{qs(name), Wording::taskKind(task),
                                    translated(oneLine(task.description))};
            }
            return [this, rows] {
                for (const QStringList& row : rows) {
                    auto* item = new QTreeWidgetItem(tasks_, row);
                    item->setToolTip(2, plainTip(row[2]));
                    followPalette(this,
                                  [item] { item->setForeground(2, toneColour(Tone::Quiet)); });
                    item->setSizeHint(1, {fontMetrics().horizontalAdvance(row[1]) + 24, 0});
                    item->setSizeHint(0, {fontMetrics().horizontalAdvance(row[0]) + 32,
                                          fontMetrics().height() + 6});
                }
                tasks_->setCurrentItem(tasks_->topLevelItem(0));
            };
        },
        [this](const QString& message) {
            (new QTreeWidgetItem(tasks_, {{}, {}, message}))->setDisabled(true);
        });
}

void StartPage::setMachine(const DeviceInfo& machine, const WorkerOptions& worker) {
    machine_->setMachine(machine, worker);
}

} // namespace warpsmith::ui
