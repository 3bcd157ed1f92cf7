interface OtherHooks {
	renderMgT2AttackDialog: WindowHook;
	closeMgT2AttackDialog: WindowHook;
}
